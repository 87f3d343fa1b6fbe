"""What the parts of a game's narration share.

`seen` is the previous state as Arena had it, moved on by the annotations told so far. What still differs from
Arena's new state after its annotations is a change that only the state shows.
"""

from dataclasses import dataclass

from mgn.arena.messages import Frame
from mgn.arena.script import Line, Mention, Script, spell_mentions
from mgn.arena.view import Layout, View
from mgn.arena.vocabulary import player
from mgn.game.replay import without
from mgn.game.state import GameObject, Player, spell_ability
from mgn.syntax.lines import Attributes
from mgn.syntax.spelling import quote


@dataclass(slots=True, eq=False)
class StackEntry:
    instance: int
    spell: int | None
    source: int | None
    controller: str
    line: Line | None
    """The line that put it there, while that may still get a payment."""


class Scene:
    def __init__(self, view: View, perspective: int, frame: Frame) -> None:
        self.view, self.table, self.ledger = view, view.table, view.ledger
        self.names, self.ahead, self.seats = view.names, view.ahead, view.seats
        self.perspective = player(perspective)
        self.script = Script()
        self.say = self.script.say
        self.frame = frame
        self.turn: int | None = None
        self.active = ""
        self.step = ""
        self.is_uncertain = False
        """Whether a gap or an unsure keyframe has silenced the replay checks."""

        self.seen: dict[int, GameObject] = {}
        self.players: dict[int, Player] = {}
        self.game_attributes: Attributes = {}
        self.layouts = {seat: Layout([], set()) for seat in self.seats}
        self.stack: list[StackEntry] = []
        """Top first."""
        self.told_abilities: set[int] = set()
        self.resolving: dict[int, Line] = {}
        """Spells whose `resolve` line waits for its destination."""
        self.ceased: set[int] = set()
        """Since the last keyframe."""
        self.strays: set[int] = set()
        """Cards that Arena has in no zone at present."""
        self.changed_at: dict[int, int] = {}
        """How many lines there were when an object last moved, changed hands, tapped or untapped."""
        self.shuffled_at: dict[int, int] = {}
        self.origins: dict[int, str] = {}
        """Where each object came from that has moved in this state."""
        self.renamed: dict[int, int] = {}
        """This state's new instance ids that are not bound yet, each with the one before it."""

    def mention(self, number: int) -> Mention:
        """A permanent goes by the face that it shows."""
        held, name = self.seen.get(number), self.ledger.names.get(number)
        if held is not None and held.zone == "battlefield" and "as" in held.attributes:
            return number, held.attributes["as"]
        return number, "" if name is None else quote(name)

    def spell(self, number: int) -> str:
        return spell_mentions([self.mention(number)])

    def may_mention(self, number: int | None) -> bool:
        return number in self.seen or number in self.ceased

    def source(self, instance: int) -> int | None:
        number = self.view.source(instance)
        return number if self.may_mention(number) else None

    def cause(self, instance: int) -> str:
        number = self.source(instance)
        return "" if number is None else f"by {self.spell(number)}"

    def permanent(self, instance: int) -> int | None:
        number = self.ledger.now(instance)
        return number if number is not None and self.seen[number].zone == "battlefield" else None

    def cards_in(self, zone: str, owner: str) -> list[int]:
        return sorted(number for number, held in self.seen.items() if held[:2] == (zone, owner))

    def entry(self, instance: int) -> StackEntry | None:
        return next((entry for entry in self.stack if entry.instance == instance), None)

    def ability_ref(self, entry: StackEntry) -> str:
        above = self.stack[: self.stack.index(entry) + 1]
        depth = sum(other.spell is None and entry.source in (None, other.source) for other in above)
        return spell_ability(entry.source, depth)

    def note_change(self, number: int) -> None:
        self.changed_at[number] = len(self.script.lines)

    def set_tapped(self, number: int, is_tapped: bool) -> None:
        held = self.seen[number]
        attributes = {**held.attributes, "tapped": ""} if is_tapped else without(held.attributes, ["tapped"])
        self.seen[number] = held._replace(attributes=attributes)
        self.note_change(number)

    def leave(self, number: int) -> None:
        """Takes an object out of its zone's order, and detaches what was attached to it."""
        zone = self.seen[number].zone
        self.note_change(number)
        self.strays.discard(number)
        if zone == "stack":
            self.stack = [entry for entry in self.stack if entry.spell != number]
        elif zone == "library":
            self.ledger.placed.discard(number)
            for layout in self.layouts.values():
                layout.bottom.discard(number)
                if number in layout.top:
                    layout.top.remove(number)
        elif zone == "battlefield":
            host = f"#{number}"
            for other, held in self.seen.items():
                if held.attributes and held.attributes.get("attached") == host:
                    self.seen[other] = held._replace(attributes=without(held.attributes, ["attached"]))

    def cease(self, number: int) -> None:
        self.leave(number)
        self.resolving.pop(number, None)
        del self.seen[number], self.ledger.instances[number]
        self.ceased.add(number)
