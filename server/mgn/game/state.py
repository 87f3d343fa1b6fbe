"""The state of a game at one moment.

Objects, players, abilities and effects are immutable, attributes and counters included. So states share
them, a copy is shallow, and comparing two states runs at the speed of a dictionary.
"""

from typing import NamedTuple, TypeVar

from mgn.syntax.lines import NO_ATTRIBUTES, NO_COUNTERS, Attributes, Counters


class GameObject(NamedTuple):
    """A card, token, copy or emblem. Its id is its key in `State.objects`."""

    zone: str
    """A zone; `top` and `bottom` for the parts of the library."""
    owner: str
    controller: str | None = None
    """Only on the battlefield and the stack."""
    name: str | None = None
    attributes: Attributes = NO_ATTRIBUTES
    counters: Counters = NO_COUNTERS

    @property
    def holder(self) -> str:
        """The player in whose row it stands."""
        return self.controller or self.owner


class Ability(NamedTuple):
    """An ability on the stack."""

    source: int | None
    controller: str
    attributes: Attributes = NO_ATTRIBUTES
    counters: Counters = NO_COUNTERS
    targets: tuple[str, ...] = ()
    source_name: str | None = None
    """Kept here, since the source may cease to exist first."""


class Player(NamedTuple):
    life: int | None
    """None where the keyframe lacks the player's `life` row."""
    attributes: Attributes = NO_ATTRIBUTES
    counters: Counters = NO_COUNTERS


class Effect(NamedTuple):
    text: str
    source: int | None = None
    affects: frozenset[int | str] = frozenset()
    """Object ids and players."""
    until: str = ""
    """Empty, `eot`, or a text in its quotes."""


UNKNOWN_PLAYER = Player(None)
_Marked = TypeVar("_Marked", GameObject, Player, Ability)


def _with_own_marks(holder: _Marked) -> _Marked:
    return holder._replace(attributes=dict(holder.attributes), counters=dict(holder.counters))


class State:
    """What a keyframe holds, and the turn state that is shown but never compared."""

    __slots__ = (
        "active", "attacks", "attributes", "blocks", "clocks", "damage", "effects", "objects", "passing_effects",
        "players", "priority", "stack", "step", "targets", "top", "turn", "uncertain", "winners",
    )  # fmt: skip

    def __init__(self) -> None:
        self.objects: dict[int, GameObject] = {}
        self.players: dict[str, Player] = {}
        self.attributes: Attributes = NO_ATTRIBUTES
        self.effects: dict[int, Effect] = {}
        self.stack: list[int | Ability] = []
        """Top first: a spell's id, or an ability."""
        self.top: dict[str, tuple[int, ...]] = {}
        """Each library's known top, top first; no entry where none is known."""
        self.turn: int | None = None
        """0 in the pregame; None before the first keyframe."""
        self.active: str | None = None
        self.clocks: dict[str, str] = {}
        """The latest readings as written, by player or `round`."""
        self.uncertain = False
        """Whether a gap hides events since the last sure keyframe."""
        self.winners: tuple[str, ...] | None = None
        """Set by `result`; empty for a draw."""
        self._clear_turn_state()

    def _clear_turn_state(self) -> None:
        self.step: str | None = None
        self.priority: str | None = None
        self.attacks: dict[int, int | str] = {}
        """Each attacker, and the player or object that it attacks."""
        self.blocks: dict[int, tuple[int, ...]] = {}
        """Each blocker, and the attackers that it blocks."""
        self.damage: dict[int, int] = {}
        self.targets: dict[int, tuple[str, ...]] = {}
        """Each spell's targets, spelt as references."""
        self.passing_effects: tuple[Effect, ...] = ()
        """The effects `until eot` that have no id."""

    def drop_turn_state(self) -> None:
        self._clear_turn_state()
        self.drop_passing_effects()
        if self.stack:
            self.stack = [
                entry if isinstance(entry, int) else entry._replace(targets=()) for entry in self.stack
            ]

    def drop_passing_effects(self) -> None:
        if self.effects:
            self.effects = {key: effect for key, effect in self.effects.items() if effect.until != "eot"}

    def copy(self) -> "State":
        twin = State.__new__(State)
        for field in State.__slots__:
            value = getattr(self, field)
            setattr(twin, field, value.copy() if type(value) in (dict, list) else value)
        return twin

    def unshared(self) -> "State":
        """A copy for outside callers, who could otherwise change the parser's cached attributes."""
        twin = self.copy()
        twin.attributes = dict(self.attributes)
        twin.objects = {key: _with_own_marks(held) for key, held in self.objects.items()}
        twin.players = {key: _with_own_marks(player) for key, player in self.players.items()}
        twin.stack = [entry if isinstance(entry, int) else _with_own_marks(entry) for entry in self.stack]
        return twin

    def __eq__(self, other: object) -> bool:
        return type(other) is State and all(getattr(self, f) == getattr(other, f) for f in State.__slots__)

    def zone(self, player: str, zone: str) -> list[int]:
        """The ids in one player's row of a zone: in order for `top` and `stack`, else rising."""
        return self.zones().get((player, zone), [])

    def zones(self) -> dict[tuple[str, str], list[int]]:
        """Every (player, zone) that holds objects, with its ids as `zone` gives them."""
        zones: dict[tuple[str, str], list[int]] = {}
        objects, previous = self.objects, None
        ids: list[int] = []
        for object_id in sorted(objects):
            # Neighbours in a library are one shared object.
            if (held := objects[object_id]) is not previous:
                ids = zones.setdefault((held.controller or held.owner, held.zone), [])
                previous = held
            ids.append(object_id)
        for player, ordered in self.top.items():
            zones[player, "top"] = list(ordered)
        depths = {entry: depth for depth, entry in enumerate(self.stack) if isinstance(entry, int)}
        for (_, zone), spells in zones.items() if depths else ():
            if zone == "stack":
                spells.sort(key=depths.__getitem__)
        return zones

    def find_ability(self, source: int | None, depth: int) -> int | None:
        """Where `^source.depth` stands on the stack."""
        for index, entry in enumerate(self.stack):
            if not isinstance(entry, int) and (source is None or entry.source == source):
                depth -= 1
                if depth == 0:
                    return index
        return None

    def stack_refs(self) -> list[str]:
        """The stack spelt as references, top first."""
        depths: dict[int | None, int] = {None: 0}
        refs = []
        for entry in self.stack:
            if isinstance(entry, int):
                refs.append(f"#{entry}")
                continue
            for source in {None, entry.source}:
                depths[source] = depths.get(source, 0) + 1
            refs.append(spell_ability(entry.source, depths[entry.source]))
        return refs


def spell_ability(source: int | None, depth: int) -> str:
    return f"^{'' if source is None else source}{f'.{depth}' if depth > 1 else ''}"
