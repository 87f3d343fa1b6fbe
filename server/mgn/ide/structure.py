"""Document symbols and folding."""

from collections.abc import Sequence
from typing import NamedTuple

from mgn.recording.document import Document
from mgn.recording.outline import outline
from mgn.syntax.lines import BLANK
from mgn.syntax.parser import parse_line
from mgn.syntax.spelling import printable, shortened


class Symbol(NamedTuple):
    kind: str
    """`match`, `game` or `turn`."""
    name: str
    line: int
    last_line: int
    children: Sequence["Symbol"] = ()


def last_written(lines: Sequence[str], first: int, stop: int) -> int:
    """Blank lines and comments at the end introduce what follows, so they are left out."""
    last = stop - 1
    while last > first and (
        lines[last] == "\n" or (lines[last][:1] != "|" and parse_line(lines[last])[1] is BLANK)
    ):
        last -= 1
    return max(first, last)


def symbols(document: Document) -> list[Symbol]:
    lines = document.lines

    def symbol(kind: str, name: str, first: int, stop: int, children: Sequence[Symbol] = ()) -> Symbol:
        return Symbol(kind, name, first, last_written(lines, first, stop), children)

    return [
        symbol("match", shortened(printable(match.title), 120), match.line, match.stop, [
            symbol("game", shortened(printable(game.title)), game.line, game.stop, [
                symbol("turn", turn.title, turn.line, turn.stop) for turn in game.turns
            ])
            for game in match.games
        ])
        for match in outline(document)
    ]  # fmt: skip


def folds(document: Document, one_per_line: bool = False) -> list[tuple[int, int]]:
    """First and last lines. For an editor that starts one fold on a line, a keyframe's starts at its first row."""
    lines = document.lines
    found: list[tuple[int, int]] = []
    for match in outline(document):
        found.append((match.line, last_written(lines, match.line, match.stop)))
        for game in match.games:
            found.append((game.line, last_written(lines, game.line, game.stop)))
            for turn in game.turns:
                found.append((turn.line, last_written(lines, turn.line, turn.stop)))
                if turn.keyframe_stop < turn.stop:
                    found.append(
                        (turn.line + one_per_line, last_written(lines, turn.line, turn.keyframe_stop))
                    )
    return [(first, last) for first, last in found if first < last]
