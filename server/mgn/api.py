"""The library's public face. Lines and columns count from 1, as in the command's output."""

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from mgn.checks.catalogue import Severity
from mgn.files import document_of, read_text
from mgn.game.state import State
from mgn.recording.document import Document, Status


class Diagnostic(NamedTuple):
    line: int
    column: int
    end_column: int
    """The column after the last character."""
    code: str
    severity: Severity
    message: str


class Turn(NamedTuple):
    number: int
    """0 for the pregame."""
    active: str | None
    line: int
    """Of its keyframe's head."""
    last_line: int


class Game(NamedTuple):
    players: dict[str, str]
    tags: dict[str, str]
    """The match's tags, with the game's own over them."""
    line: int
    last_line: int
    turns: list[Turn]


class Recording:
    """A checked recording. `load` and `loads` make one."""

    def __init__(self, document: Document) -> None:
        self._document = document

    @property
    def status(self) -> Status:
        return self._document.status

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        return [
            Diagnostic(
                found.line + 1, found.start + 1, found.end + 1, found.code, found.severity, found.message
            )
            for found in self._document.diagnostics()
        ]

    @cached_property
    def games(self) -> list[Game]:
        from mgn.recording.outline import outline, player_names  # Every command imports this module.

        count = self._document.line_count
        return [
            Game(
                player_names(match.tags),
                match.tags | game.tags,
                game.line + 1,
                min(game.stop, count),
                [Turn(turn.number, turn.active, turn.line + 1, min(turn.stop, count)) for turn in game.turns],
            )
            for match in outline(self._document)
            for game in match.games
        ]

    def state_at(self, line: int) -> State:
        """The state after a line; after the whole keyframe for any of its lines. It is yours to change."""
        if not 1 <= line <= self._document.line_count:
            raise IndexError(f"line {line} is not between 1 and {self._document.line_count}")
        return self._document.state_after(line - 1).unshared()


def load(path: str | PathLike[str]) -> Recording:
    """Reads and checks a file. Raises UnusableFile if it is missing, binary or not UTF-8."""
    return Recording(document_of(read_text(Path(path))))


def loads(text: str) -> Recording:
    """Checks a text. Faults become diagnostics, never exceptions."""
    return Recording(Document(text))
