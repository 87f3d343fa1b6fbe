"""`mgn import`"""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import click

from mgn.arena.convert import Recording, convert
from mgn.arena.log import LogReport, read_log
from mgn.arena.matches import MatchLog, MatchSorter
from mgn.arena.saving import Saved, save
from mgn.cards import CardDataError, CardIndex, open_cards
from mgn.cards.installation import find_logs
from mgn.cli.console import EXIT_FAULTY, EXIT_FINE, EXIT_UNUSABLE, complain, inform, show
from mgn.files import UnusableFile
from mgn.syntax.spelling import counted, printable


class _Row(NamedTuple):
    saved: Saved
    players: list[str]
    games: int


@contextmanager
def _progress(log: Path) -> Iterator[Callable[[int], object]]:
    """Gives a function that takes how many bytes are read."""
    if not sys.stderr.isatty():
        inform(f"Reading {log}")
        yield lambda position: None
        return
    from tqdm import tqdm  # Too slow an import for a run that shows no bar.

    with tqdm(
        desc=printable(log.name), total=log.stat().st_size, unit="B", unit_scale=True, leave=False
    ) as bar:
        yield lambda position: bar.update(position - bar.n)


class _Import:
    def __init__(self, folder: Path, cards: CardIndex | None, is_anonymous: bool) -> None:
        self.folder, self.cards, self.is_anonymous = folder, cards, is_anonymous
        self.rows: dict[Path, _Row] = {}
        self.unnamed_cards: set[int] = set()
        self.problems: list[str] = []
        self.has_lost_input = False

    def run(self, logs: Sequence[Path]) -> None:
        sorter = MatchSorter()
        for log in logs:
            self._read(log, sorter)
        for match in sorter.rest():
            self._write(match)

    def _read(self, log: Path, sorter: MatchSorter) -> None:
        report = LogReport()
        try:
            with log.open("rb") as file, _progress(log) as advance:
                messages = read_log(file, report, lambda: advance(file.tell()) if file.seekable() else None)
                for match in sorter.read(messages, report):
                    self._write(match)
        except OSError as error:
            self.problems.append(f"{log}: {error.strerror or error}")
            self.has_lost_input = True
        else:
            self.problems += (f"{log}: {problem}" for problem in report.problems())

    def _write(self, match: MatchLog) -> None:
        recording = convert(match, self.cards, self.is_anonymous)
        self.problems += (f"{' vs '.join(recording.players)}: {failure}" for failure in recording.failures)
        self.has_lost_input |= bool(recording.failures)
        if recording.games:
            self._note(match, recording, save(match, recording, self.folder))

    def _note(self, match: MatchLog, recording: Recording, saved: Saved) -> None:
        if saved.path in self.rows:
            return
        self.rows[saved.path] = _Row(saved, recording.players, recording.games)
        self.unnamed_cards |= recording.unnamed_cards
        if saved.outcome == "kept":
            self.problems.append(
                f"{saved.path}: exists and differs, so it is kept; move it away to import afresh"
            )
        elif saved.status == "invalid":
            self.problems.append(
                f"{saved.path}: the log's events and states disagree; `mgn check` shows where"
            )
        elif not (match.has_start and match.has_end):
            lacking = "end" if match.has_start else "start"
            self.problems.append(f"{saved.path}: the log lacks the {lacking} of this match")
        self.problems += (
            f"{part}: holds a part of {saved.path.name}; you may delete it" for part in saved.parts
        )

    def exit_status(self) -> int:
        if self.has_lost_input or not self.rows:
            return EXIT_UNUSABLE
        own = (row.saved for row in self.rows.values() if row.saved.outcome != "kept")
        return EXIT_FAULTY if any(saved.status == "invalid" for saved in own) else EXIT_FINE


def _table(rows: Sequence[_Row]) -> str:
    cells = [("File", "Games", "Status", "Action", "Players")]
    cells += [
        (printable(str(saved.path)), str(games), saved.status, saved.outcome, " vs ".join(players))
        for saved, players, games in rows
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in cells) if rows else ""


def _json(rows: Sequence[_Row]) -> str:
    matches = [
        {
            "path": str(saved.path),
            "status": saved.status,
            "written": saved.outcome == "written",
            "players": players,
            "games": games,
        }
        for saved, players, games in rows
    ]
    return json.dumps(matches, indent=2) + "\n"


def _open_cards(source: Path | None) -> CardIndex | None:
    """Card data that was not asked for must not keep the games from being saved."""
    try:
        return open_cards(source)
    except CardDataError as error:
        if source is not None:
            raise
        complain(str(error))
        return None


def _advice_on_names(job: _Import) -> str:
    how = "--cards FILE, or after `mgn cards FILE` (Arena's card database, a Scryfall bulk file or a CSV)"
    if job.cards is None:
        return f"Cards have placeholder names. For real ones, import into a new folder with {how}."
    lacking = counted(len(job.unnamed_cards), "card")
    return f"Placeholder names stand for {lacking} that the card data lacks. Give newer data with {how}."


@click.command()
@click.argument("logs", metavar="[LOG]...", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option(
    "-o",
    "--output",
    "folder",
    metavar="DIR",
    default=".",
    type=click.Path(path_type=Path, file_okay=False),
    help="The folder for the recordings; the current one by default.",
)
@click.option(
    "--cards", "source", metavar="FILE", type=click.Path(path_type=Path), help="The card data to use."
)
@click.option("--anonymous", is_flag=True, help="Replace the players' screen names.")
@click.option(
    "--format", "style", type=click.Choice(["text", "json"]), default="text", help="Of the summary."
)
def command(logs: Sequence[Path], folder: Path, source: Path | None, anonymous: bool, style: str) -> None:
    """Turn MTG Arena logs into recordings, one file a match.

    A LOG is Arena's Player.log, plain or gzipped. Without one, Arena's usual places are searched.
    A file that exists is never overwritten.
    """
    logs = logs or find_logs()
    if not logs:
        raise UnusableFile("found no Player.log in Arena's usual places; name one: mgn import LOG -o DIR")
    job = _Import(folder, None, anonymous)
    try:
        job.cards = _open_cards(source)
        job.run(logs)
    except (CardDataError, UnusableFile) as error:
        job.problems.append(str(error))
        job.has_lost_input = True
    show((_json if style == "json" else _table)(list(job.rows.values())))
    for problem in job.problems:
        complain(problem)
    if job.unnamed_cards:
        inform(_advice_on_names(job))
    sys.exit(job.exit_status())
