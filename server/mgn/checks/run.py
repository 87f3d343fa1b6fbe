"""What the checks share while they pass over a recording.

A recording falls apart into blocks: a match's tags, a game's tags, a keyframe, the events after it. Only
the `Carry` and the replay pass from one block to the next, and a written keyframe starts the replay afresh.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from mgn.game.difference import Difference
from mgn.game.replay import Replay, new_tuple
from mgn.game.state import State
from mgn.syntax.lines import Line, Tag, Unreadable
from mgn.syntax.parser import parse_line
from mgn.syntax.spans import spans_of
from mgn.syntax.spelling import did_you_mean, nearest, shortened
from mgn.syntax.times import Time
from mgn.syntax.vocabulary import ATTRIBUTES

BlockKind = Literal["match", "game", "keyframe", "events", "skipped"]
ClockTag = Time | Literal["absent", "unusable"]


class Match(NamedTuple):
    """What a match's tags mean for the checks. Names are left out, so editing one checks nothing again."""

    seats: tuple[str, ...] = ()
    players: int = 0
    """The seats as a mask."""
    perspective: str | None = None
    """A player; None for `all`, `spectator` or no usable tag."""
    player_clock: ClockTag = "absent"
    round_clock: ClockTag = "absent"
    start: Time | None = None

    def required_clocks(self) -> list[str]:
        """The readings that each keyframe gives."""
        players = self.seats if isinstance(self.player_clock, Time) else ()
        return [*players, *(["round"] if isinstance(self.round_clock, Time) else [])]


class Carry(NamedTuple):
    """All that crosses from one block to the next, but for the replay."""

    needs: Literal["match", "game", "play"] = "match"
    match: Match = Match()
    previous_start: Time | None = None
    """Of the match's latest game that has a `Start`."""
    game_start: Time | None = None
    game_length: Time | None = None
    """From the game's `Start` to its `End`, until a time has passed it."""
    turn: int | None = None
    last_time: Time | None = None
    ceilings: Mapping[str, Time] = {}
    """The most that each clock may read."""


class Problem(NamedTuple):
    """A diagnostic whose lines count from the start of its block, so that edits above leave it alone."""

    line: int
    code: str
    message: str
    first: int | None = None
    last: int | None = None
    """The tokens at fault; None for the whole line."""
    related: int | None = None
    relation: str = ""
    """What the related line is, in words that go before "on line 88"."""
    suggestion: str | None = None
    """The word that most likely belongs at the token."""
    difference: Difference | None = None


class Block:
    __slots__ = ("active", "entry", "has_gap", "is_fresh", "kind", "problems", "tags", "turn")

    def __init__(self, kind: BlockKind, entry: Carry) -> None:
        self.kind = kind
        self.entry = entry
        self.problems: Sequence[Problem] = ()
        self.has_gap = False
        self.is_fresh = kind != "events"
        """Whether the state after it follows from its own lines alone."""
        self.tags: Mapping[str, tuple[int, str | None]] | None = None
        """Of a match or game: each tag's line in the block, and its value if it is readable."""
        self.turn = 0
        self.active: str | None = None


class Run:
    """A pass over the lines, from any block onwards."""

    __slots__ = (
        *Carry._fields,
        "block",
        "in_ignored_keyframe",
        "lines",
        "origin",
        "problems",
        "replay",
        "start",
    )

    def __init__(
        self, lines: Sequence[str], start: int, carry: Carry, replay: Replay | None, origin: int
    ) -> None:
        self.lines = lines
        self.start = start
        """The first line of the current block."""
        self.origin = origin
        """The line from which the replay's journal counts: the head of the last written keyframe."""
        self.replay = replay or Replay(State(), None)
        self.problems: list[Problem] = []
        self.in_ignored_keyframe = False
        self.block = Block("skipped", carry)
        self.restore(carry)

    def restore(self, carry: Carry) -> None:
        self.needs = carry.needs
        self.match = carry.match
        self.previous_start = carry.previous_start
        self.game_start = carry.game_start
        self.game_length = carry.game_length
        self.turn = carry.turn
        self.last_time = carry.last_time
        self.ceilings = carry.ceilings

    def carry(self) -> Carry:
        return new_tuple(
            Carry,
            (
                self.needs, self.match, self.previous_start, self.game_start, self.game_length, self.turn,
                self.last_time, self.ceilings,
            ),
        )  # fmt: skip

    def read(self, number: int) -> Line:
        return read_line(self.lines[number], self.match)

    def report(
        self,
        number: int,
        code: str,
        message: str,
        first: int | None = None,
        last: int | None = None,
        suggestion: str | None = None,
    ) -> None:
        message += did_you_mean(suggestion)
        self.problems.append(Problem(number - self.start, code, message, first, last, None, "", suggestion))

    def report_if_readable(self, number: int, code: str, message: str) -> None:
        """An unreadable line gets no other diagnostic."""
        if type(self.read(number)) is not Unreadable:
            self.report(number, code, message)

    def report_unreadable(self, number: int, line: Unreadable) -> None:
        offset = number - self.start
        self.problems.append(
            Problem(offset, line.code, line.message, line.at, None, None, "", line.suggestion)
        )

    def report_unknown_attributes(self, number: int, line: Line) -> None:
        for span in spans_of(self.lines[number]):
            if span.at in line.unknown_attributes:
                word = span.token.word
                suggestion = nearest(word, ATTRIBUTES)
                advice = "" if suggestion else f"; write `x-{shortened(word)}` for one of your own"
                message = f"`{shortened(word)}` is not a known attribute{advice}"
                self.report(number, "unknown-attribute", message, span.at, None, suggestion)

    def row_after(self, number: int, past_unreadable: bool = False) -> int | None:
        """The row that follows an unreadable event, and so makes it part of a keyframe."""
        for following in range(number + 1, len(self.lines)):
            line = self.read(following)
            if line.kind == "row":
                return following
            if line.kind != "blank" and not (
                past_unreadable and type(line) is Unreadable and line.kind == "event"
            ):
                break
        return None

    def opens_keyframe(self, number: int, line: Line) -> bool:
        """Where no keyframe is open."""
        return line.kind == "head" or (
            type(line) is Unreadable and line.kind == "event" and self.row_after(number) is not None
        )


def read_line(text: str, match: Match) -> Line:
    """A line as its match reads it: one that names a player with no tag is unreadable."""
    line = parse_line(text)[1]
    if not line.players & ~match.players or type(line) is Unreadable:
        return line
    stranger = next(
        s for s in spans_of(text) if s.token.kind == "player" and not s.token.value & match.players
    )
    player = stranger.token.text
    message = f'{player} is not a player of this match: it has no `[{player} "name"]` tag'
    return Unreadable(line.kind, "unknown-player", message, stranger.at)


def tag_name(line: Line) -> str:
    """An unreadable tag counts as present too."""
    return line.name if type(line) is Tag else line.tag_name if type(line) is Unreadable else ""
