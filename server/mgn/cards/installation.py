"""Where MTG Arena keeps its files."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_STEAM_APP = "2141910"
_STEAM_IN_HOME = (
    ".steam/steam",
    ".local/share/Steam",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    "Library/Application Support/Steam",
)
_WINE_IN_HOME = (".wine", "Games/magic-the-gathering-arena")
_WINDOWS_LOGS = "AppData/LocalLow/Wizards Of The Coast/MTGA"


def _program_folders() -> Iterator[Path]:
    yield from (
        Path(os.environ[name]) for name in ("PROGRAMFILES", "PROGRAMFILES(X86)") if name in os.environ
    )
    yield from (Path.home() / prefix / "drive_c/Program Files" for prefix in _WINE_IN_HOME)


def _steam_libraries() -> Iterator[Path]:
    roots = [Path.home() / place for place in _STEAM_IN_HOME]
    for root in (*roots, *(programs / "Steam" for programs in _program_folders())):
        yield root / "steamapps"
        with suppress(OSError):
            listing = (root / "steamapps/libraryfolders.vdf").read_text("utf-8", "replace")
            for library in re.findall(r'"path"\s+"([^"\0]+)"', listing):
                yield Path(library.replace("\\\\", "\\"), "steamapps")


def _find(folder: Path, pattern: str) -> list[Path]:
    try:
        return [path.resolve() for path in folder.glob(pattern)]
    except OSError:
        return []


def find_card_database() -> Path | None:
    """The newest copy of Arena's card database."""
    data_folders = [
        Path.home() / "Library/Application Support/com.wizards.mtga",
        *(programs / "Wizards of the Coast/MTGA/MTGA_Data" for programs in _program_folders()),
        *(programs / "Epic Games/MagicTheGathering/MTGA_Data" for programs in _program_folders()),
        *(library / "common/MTGA/MTGA_Data" for library in _steam_libraries()),
    ]
    found = [path for data in data_folders for path in _find(data, "Downloads/Raw/Raw_CardDatabase_*.mtga")]
    return max(found, key=lambda path: path.stat().st_mtime, default=None)


def find_logs() -> list[Path]:
    """Arena's logs, each folder's older one first."""
    prefixes = [
        *(Path.home() / prefix for prefix in _WINE_IN_HOME),
        *(library / "compatdata" / _STEAM_APP / "pfx" for library in _steam_libraries()),
    ]
    folders = [
        Path.home() / _WINDOWS_LOGS,
        Path.home() / "Library/Logs/Wizards Of The Coast/MTGA",
        *(folder for prefix in prefixes for folder in _find(prefix, f"drive_c/users/*/{_WINDOWS_LOGS}")),
    ]
    names = ("Player-prev.log", "Player.log")
    return list(dict.fromkeys(log for folder in folders for name in names for log in _find(folder, name)))
