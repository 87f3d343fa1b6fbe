"""The typed lines. They are cached and shared, so nothing may change one after parsing.

`at` is a token's index in its line, not counting an event's time, which is TIME_TOKEN. Columns are
worked out from it only when something is reported or pointed at.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from mgn.syntax.times import Time

TIME_TOKEN = -1

LineKind = Literal["blank", "tag", "head", "row", "event"]
Role = Literal[
    "time", "player", "verb", "clause", "keyword", "zone", "step", "object", "ability", "effect", "name",
    "string", "attribute", "value", "counter", "number", "tag", "head", "turn", "bar", "gap", "punctuation",
    "comment", "unknown",
]  # fmt: skip

Attributes = Mapping[str, str]
"""Each value in its canonical spelling (`3/3`, `#15`, `"Goblin"`); a flag's is empty."""
Counters = Mapping[str, int]
NO_ATTRIBUTES: Attributes = {}
NO_COUNTERS: Counters = {}


@dataclass(slots=True, eq=False, repr=False)
class ObjectRef:
    """An id or a range. In a zone row it carries the attributes and counters that follow it."""

    at: int
    ids: range
    name: str | None
    attributes: Attributes
    counters: Counters


@dataclass(slots=True, eq=False, repr=False)
class AbilityRef:
    """`^source.depth`; with no source, of any."""

    at: int
    source: int | None
    depth: int
    attributes: Attributes
    counters: Counters


@dataclass(slots=True, eq=False, repr=False)
class PlayerRef:
    """`P1`."""

    at: int
    player: str


@dataclass(slots=True, eq=False, repr=False)
class EffectRef:
    """`e1`."""

    at: int
    id: int


Ref = ObjectRef | AbilityRef | PlayerRef | EffectRef


@dataclass(slots=True, eq=False, repr=False)
class Reading:
    """`P1=24:51`."""

    at: int
    clock: str
    """A player, or `round`."""
    time: Time | None
    """None for `?`."""


class Line:
    """A blank or comment line, and the base of the others. Defaults live on the class: most stay unset."""

    kind: LineKind = "blank"
    players = 0
    """Every player that the line mentions, as a mask of `player_bit`s."""
    unknown_attributes: Sequence[int] = ()


class Tag(Line):
    kind = "tag"
    name: str
    """As the vocabulary spells it, or else as written."""
    value: str


class Head(Line):
    kind = "head"
    turn = 0
    """0 for the pregame."""
    active: str | None = None
    unsure = False


class Event(Line):
    kind = "event"
    verb: str
    player: str | None = None
    refs: Sequence[Ref] = ()
    word = ""
    """A step, a counter's kind, what is created, a reason, or `all`, `game` or `draw` in place of refs."""
    number = 0
    text: str | None = None
    cleared: Sequence[str] = ()
    extension: Time | None = None
    zone = ""
    recipients: Sequence[Ref] = ()
    targets: Sequence[Ref] = ()
    tapping: Sequence[Ref] = ()
    creatures: Sequence[Ref] = ()
    excepted: Sequence[Ref] = ()
    cause: Sequence[Ref] = ()
    readings: Sequence[Reading] = ()
    until = ""
    """`eot`, or a text in its quotes."""
    total: int | None = None
    total_at = 0
    no_tap = False
    no_loss = False
    attributes = NO_ATTRIBUTES
    counters = NO_COUNTERS

    @property
    def verb_at(self) -> int:
        return 0 if self.player is None else 1

    def all_refs(self) -> list[Ref]:
        refs = [
            *self.refs,
            *self.recipients,
            *self.targets,
            *self.tapping,
            *self.creatures,
            *self.excepted,
            *self.cause,
        ]
        return sorted(refs, key=attrgetter("at"))


class Row(Line):
    kind = "row"


class ClocksRow(Row):
    readings: Sequence[Reading]


class GameRow(Row):
    attributes = NO_ATTRIBUTES


class LifeRow(Row):
    player: str
    life: int
    attributes = NO_ATTRIBUTES
    counters = NO_COUNTERS


class ZoneRow(Row):
    player: str
    zone: str
    items: Sequence[ObjectRef | AbilityRef]
    size: int
    """How many objects it lists."""


class EffectRow(Row):
    effect: Event
    """The row has the operands and clauses of the `effect` event."""


class Unreadable(Line):
    """A line with a `syntax`, `limit` or `unknown-player` fault."""

    players = -1  # Fails the test for known players too, so that one test lets a sound line through.

    def __init__(self, kind: LineKind, code: str, message: str, at: int | None) -> None:
        self.kind = kind
        self.code = code
        self.message = message
        self.at = at
        """None where the fault is the whole line."""
        self.suggestion: str | None = None
        """The word that most likely belongs at the token."""
        self.tag_name = ""


BLANK = Line()
