"""A state in motion: looking up operands, moving objects, and noting what is wrong and what changed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

from mgn.game.state import UNKNOWN_PLAYER, Ability, GameObject, Player, State, spell_ability
from mgn.game.wording import id_list, label, place
from mgn.syntax.lines import (
    NO_ATTRIBUTES,
    NO_COUNTERS,
    AbilityRef,
    Attributes,
    Counters,
    EffectRef,
    Event,
    ObjectRef,
    PlayerRef,
    Ref,
)
from mgn.syntax.spelling import quote, same_name, shortened, unquote
from mgn.syntax.vocabulary import CONTROLLED_ZONES, LIBRARY_ZONES, ZONE_PROOF_ATTRIBUTES

Subject = int | str
"""What an event changed: an object's id, or `P1`, `P1 life`, `P1 top`, `stack`, `e1`, `game monarch`."""

BATTLEFIELD = frozenset(("battlefield",))
_PUBLIC_ZONES = frozenset(("battlefield", "stack", "graveyard"))
_LINKS = ("attached", "merged")
# A NamedTuple's own constructor takes three times as long.
new_tuple = tuple.__new__


class Fault(NamedTuple):
    code: str
    message: str
    first: int
    last: int
    """The first and last token at fault."""


def added(counters: Counters, more: Counters) -> Counters:
    merged = dict(counters)
    for kind, count in more.items():
        merged[kind] = merged.get(kind, 0) + count
        if merged[kind] <= 0:
            del merged[kind]
    return merged


def without(attributes: Attributes, keys: Iterable[str]) -> Attributes:
    rest = dict(attributes)
    for key in keys:
        rest.pop(key, None)
    return rest


def is_card(held: GameObject) -> bool:
    return not ("token" in held.attributes or "copy" in held.attributes or "emblem" in held.attributes)


class Replay:
    __slots__ = (
        "_linked", "ceased", "ceased_abilities", "ceased_effects", "faults", "journal", "line", "perspective",
        "state",
    )  # fmt: skip

    def __init__(self, state: State, perspective: str | None) -> None:
        self.state = state
        self.perspective = perspective
        """The player whose knowledge is recorded, if it is one player's."""
        self.faults: list[Fault] = []
        """Of the current event; the caller takes them away."""
        self.line = 0
        """The caller's number for the current event, for the journal."""
        self.journal: list[tuple[Subject, int]] = []
        self.ceased: dict[int, GameObject] = {}
        self.ceased_abilities: dict[int | None, list[Ability]] = {}
        """By source, and all of them under None."""
        self.ceased_effects: set[int] = set()
        self._linked: dict[str, set[int]] | None = None

    def copy(self) -> "Replay":
        twin = Replay(self.state.copy(), self.perspective)
        twin.journal = self.journal.copy()
        twin.ceased = self.ceased.copy()
        twin.ceased_abilities = {source: gone.copy() for source, gone in self.ceased_abilities.items()}
        twin.ceased_effects = self.ceased_effects.copy()
        return twin

    def pass_keyframe(self) -> None:
        """Carries on through an empty keyframe, just as if it were filled in."""
        self.state.drop_turn_state()
        self.ceased, self.ceased_abilities, self.ceased_effects = {}, {}, set()

    def report(self, code: str, message: str, first: int, last: int | None = None) -> None:
        """Replay checks are silent after a gap. A range gets one report of a kind, not one for each id."""
        if self.state.uncertain or any(f.first == first and f.code == code for f in self.faults[-4:]):
            return
        self.faults.append(Fault(code, message, first, first if last is None else last))

    def report_on(self, ref: Ref, code: str, message: str) -> None:
        self.report(code, message, ref.at, ref.at + (type(ref) is ObjectRef and ref.name is not None))

    def touch(self, subject: Subject) -> None:
        self.journal.append((subject, self.line))

    # Looking up operands

    def find(
        self, object_id: int, ref: ObjectRef, event: Event, may_have_ceased: bool = False
    ) -> GameObject | None:
        """The object as it is once the name written on it is known; None if there is no such object."""
        held = self.state.objects.get(object_id)
        if held is None:
            held = self.ceased.get(object_id) if may_have_ceased else None
            if held is None:
                self._report_unknown(object_id, ref)
                return None
        if ref.name is None or ref.name == held.name:
            return held
        return self._learn_name(object_id, held, ref.name, ref.at + 1, event)

    def _report_unknown(self, object_id: int, ref: ObjectRef) -> None:
        if self.state.uncertain or (self.faults and self.faults[-1].first == ref.at):
            return
        if object_id in self.ceased:
            message = f"{label(object_id, self.ceased[object_id])} has ceased to exist"
        else:
            missing = [one for one in ref.ids if one not in self.state.objects]
            message = (
                f"There is no {id_list(missing)} in the last keyframe, and no event since has created it"
            )
        self.report_on(ref, "unknown-object", message)

    def _learn_name(self, object_id: int, held: GameObject, name: str, at: int, event: Event) -> GameObject:
        if held.name is None:
            if self.perspective not in (None, event.player) and event.verb in ("draw", "look"):
                seen = f"{quote(shortened(name))} is a card that only {event.player} sees"
                self.report("hidden-card-named", f"{seen}, but this is {self.perspective}'s record", at)
            held = new_tuple(GameObject, (held[0], held[1], held[2], name, held[4], held[5]))
            if object_id in self.state.objects:
                self.state.objects[object_id] = held
                self.journal.append((object_id, self.line))
            return held
        faces = [unquote(marks["as"]) for marks in (held.attributes, event.attributes) if "as" in marks]
        if not any(same_name(name, known) for known in (held.name, *faces)):
            known = quote(shortened(held.name))
            self.report("name-conflict", f"#{object_id} is {known}, not {quote(shortened(name))}", at)
        return held

    def select(
        self,
        refs: Sequence[Ref],
        event: Event,
        zones: frozenset[str] | None = None,
        player: str | None = None,
    ) -> Iterable[tuple[int, GameObject, ObjectRef, bool]]:
        """Each known object among the refs, and whether it is in one of the zones and is that player's.

        Lazy, since operands apply from left to right.
        """
        for ref in refs:
            if type(ref) is ObjectRef:
                for object_id in ref.ids:
                    held = self.find(object_id, ref, event)
                    if held is None:
                        continue
                    fits = (zones is None or held[0] in zones) and (
                        player is None or (held[2] or held[1]) == player
                    )
                    if not fits:
                        self._report_misfit(object_id, held, ref, zones, player)
                    yield object_id, held, ref, fits

    def _report_misfit(
        self,
        object_id: int,
        held: GameObject,
        ref: ObjectRef,
        zones: frozenset[str] | None,
        player: str | None,
    ) -> None:
        thing = label(object_id, held)
        if zones is not None and held.zone not in zones:
            wanted = ["library"] if zones == LIBRARY_ZONES else sorted(zones)
            needed = " or ".join(place(zone, player or held.owner) for zone in wanted)
            self.report_on(ref, "wrong-zone", f"{thing} is {place(held.zone, held.owner)}, not {needed}")
        elif held.controller:
            self.report_on(
                ref, "wrong-player", f"{thing} is controlled by {held.controller}, not by {player}"
            )
        else:
            self.report_on(ref, "wrong-player", f"{thing} is {held.owner}'s card, not {player}'s")

    def find_ability(self, ref: AbilityRef) -> int | None:
        index = self.state.find_ability(ref.source, ref.depth)
        if index is None:
            self._report_unknown_ability(ref)
        return index

    def _report_unknown_ability(self, ref: AbilityRef) -> None:
        source = "" if ref.source is None else f" of {label(ref.source, self.state.objects.get(ref.source))}"
        many = "no ability" if ref.depth == 1 else f"fewer than {ref.depth} abilities"
        self.report_on(ref, "unknown-object", f"The stack holds {many}{source}")

    def _recall_ability(self, ref: AbilityRef) -> Ability | None:
        """An ability on the stack, or one that has left it since the keyframe."""
        if (index := self.state.find_ability(ref.source, ref.depth)) is not None:
            return cast(Ability, self.state.stack[index])
        waiting = sum(
            not isinstance(one, int) and ref.source in (None, one.source) for one in self.state.stack
        )
        gone = self.ceased_abilities.get(ref.source, ())
        if ref.depth - waiting <= len(gone):
            return gone[waiting - ref.depth]
        self._report_unknown_ability(ref)
        return None

    def mention(self, refs: Sequence[Ref], event: Event) -> list[int | str]:
        """The ids and players named as a cause, a target or a source. An ability counts as its source."""
        found: list[int | str] = []
        for ref in refs:
            if type(ref) is ObjectRef:
                for object_id in ref.ids:
                    if self.find(object_id, ref, event, True) is not None:
                        found.append(object_id)
            elif type(ref) is PlayerRef:
                found.append(ref.player)
            elif type(ref) is AbilityRef:
                ability = self._recall_ability(ref)
                if ability is not None and ability.source is not None:
                    found.append(ability.source)
            elif (
                type(ref) is EffectRef
                and ref.id not in self.state.effects
                and ref.id not in self.ceased_effects
            ):
                self.report_on(ref, "unknown-object", f"There is no effect e{ref.id}")
        return found

    def targets(self, event: Event) -> tuple[str, ...]:
        spelt: list[str] = []
        for ref in event.targets:
            found = self.mention((ref,), event)
            if type(ref) is AbilityRef:
                spelt.append(spell_ability(ref.source, ref.depth))
            else:
                spelt += [f"#{one}" if isinstance(one, int) else one for one in found]
        return tuple(spelt)

    def player(self, player: str) -> Player:
        return self.state.players.get(player, UNKNOWN_PLAYER)

    # Changing objects

    def mark(self, object_id: int, held: GameObject, attributes: Attributes) -> None:
        """Replaces an object's attributes."""
        self.state.objects[object_id] = new_tuple(
            GameObject, (held[0], held[1], held[2], held[3], attributes, held[5])
        )
        self.journal.append((object_id, self.line))

    def put(self, object_id: int, held: GameObject) -> None:
        self.state.objects[object_id] = held
        self.journal.append((object_id, self.line))

    def apply_marks(
        self, object_id: int, held: GameObject, attributes: Attributes, counters: Counters
    ) -> GameObject:
        """The object with an event's attributes and counters added; the caller puts it."""
        merged, owner = {**held[4], **attributes}, held[1]
        if "owner" in merged and held[0] != "top":
            owner = merged["owner"]
        merged.pop("owner", None)
        if self._linked is not None:
            self._note_links(self._linked, object_id, attributes)
        return new_tuple(
            GameObject,
            (held[0], owner, held[2], held[3], merged, added(held[5], counters) if counters else held[5]),
        )

    @staticmethod
    def _note_links(linked: dict[str, set[int]], object_id: int, attributes: Attributes) -> None:
        for key in _LINKS:
            if key in attributes:
                linked.setdefault(attributes[key], set()).add(object_id)

    def move(
        self,
        object_id: int,
        held: GameObject,
        zone: str,
        controller: str | None,
        event: Event,
        ref: Ref | None,
    ) -> list[int]:
        """Moves an object, with what is merged with it. Returns what arrived, for `arrange`."""
        arrived = [object_id] if self._relocate(object_id, held, zone, controller, event, ref) else []
        if held[0] == "battlefield" and zone != "battlefield":
            for follower in self._release(object_id):
                part = self.state.objects[follower]
                if self._relocate(follower, part, zone, controller, _PLAIN_EVENT, ref):
                    arrived.append(follower)
        return arrived

    def _relocate(
        self,
        object_id: int,
        held: GameObject,
        zone: str,
        controller: str | None,
        event: Event,
        ref: Ref | None,
    ) -> bool:
        origin, owner, _, name, attributes, counters = held
        is_change = (origin != zone or zone == "exile") and not (
            origin in LIBRARY_ZONES and zone in LIBRARY_ZONES
        )
        if is_change and attributes:
            if (origin == "battlefield" and "token" in attributes) or (
                origin == "stack" and zone != "battlefield" and "copy" in attributes
            ):
                self._remove(object_id, held)
                return False
            if origin != "stack" or zone != "battlefield":
                attributes = {key: value for key, value in attributes.items() if key in ZONE_PROOF_ATTRIBUTES}
            elif "copy" in attributes:
                attributes = {**without(attributes, ("copy",)), "token": ""}
        if is_change and counters and (origin != "stack" or zone != "battlefield"):
            counters = NO_COUNTERS
        if origin == "stack" or origin == "top" or (origin == "battlefield" and is_change):
            self._leave(object_id, held)
        controller = (controller or owner) if zone in CONTROLLED_ZONES else None
        moved = new_tuple(GameObject, (zone, owner, controller, name, attributes or NO_ATTRIBUTES, counters))
        if event.attributes or event.counters:
            moved = self.apply_marks(object_id, moved, event.attributes, event.counters)
        self.state.objects[object_id] = moved
        self.journal.append((object_id, self.line))
        if name is None and is_change:
            self.check_named(object_id, moved, ref, event)
        return True

    def check_named(self, object_id: int, held: GameObject, ref: Ref | None, event: Event) -> None:
        is_shown = held.zone == "graveyard" or "facedown" not in held.attributes
        if held.name is None and held.zone in _PUBLIC_ZONES and is_shown and is_card(held):
            message = (
                f"#{object_id} arrives face up {place(held.zone, held.owner)}, so its name is known to all"
            )
            self.report("public-card-unnamed", message, event.verb_at if ref is None else ref.at)

    def arrange(self, arrived: list[int], zone: str) -> None:
        """Objects that arrive together in an ordered zone end on top, in the order written."""
        if zone != "stack" and zone != "top":
            return
        state = self.state
        present = [one for one in dict.fromkeys(arrived) if one in state.objects]
        if zone == "stack":
            state.stack[:0] = present
            self.touch("stack")
            return
        for owner in {state.objects[one].owner for one in present}:
            own = tuple(one for one in present if state.objects[one].owner == owner)
            state.top[owner] = own + state.top.get(owner, ())
            self.touch(f"{owner} top")

    def _leave(self, object_id: int, held: GameObject) -> None:
        """Takes an object out of its zone's order and turn state."""
        state = self.state
        if held[0] == "stack":
            if object_id in state.stack:
                state.stack.remove(object_id)
            state.targets.pop(object_id, None)
            self.touch("stack")
        elif held[0] == "top":
            rest = list(state.top.pop(held.owner, ()))
            if object_id in rest:
                rest.remove(object_id)
            if rest:
                state.top[held.owner] = tuple(rest)
            self.touch(f"{held.owner} top")
        else:
            state.attacks.pop(object_id, None)
            state.blocks.pop(object_id, None)
            state.damage.pop(object_id, None)

    def _release(self, object_id: int) -> list[int]:
        """Detaches what was attached to a departed permanent, and returns what must go along with it."""
        objects = self.state.objects
        if self._linked is None:
            self._linked = {}
            for other, held in objects.items():
                if held[4]:
                    self._note_links(self._linked, other, held[4])
        departed, seen = [object_id], {object_id}
        for host in departed:
            for other in sorted(self._linked.pop(f"#{host}", ())):
                if (linked := objects.get(other)) is None:
                    continue
                if linked.attributes.get("attached") == f"#{host}":
                    self.mark(other, linked, without(linked.attributes, ("attached",)))
                is_merged = linked.attributes.get("merged") == f"#{host}" and linked.zone == "battlefield"
                if is_merged and other not in seen:
                    seen.add(other)
                    departed.append(other)
        return departed[1:]

    def _remove(self, object_id: int, held: GameObject) -> None:
        self._leave(object_id, held)
        del self.state.objects[object_id]
        self.ceased[object_id] = held
        self.touch(object_id)

    def cease(self, object_id: int, held: GameObject) -> None:
        self._remove(object_id, held)
        if held.zone == "battlefield":
            for follower in self._release(object_id):
                self._remove(follower, self.state.objects[follower])

    def cease_ability(self, index: int) -> None:
        ability = self.state.stack.pop(index)
        assert not isinstance(ability, int)
        for source in {None, ability.source}:
            self.ceased_abilities.setdefault(source, []).append(ability)
        self.touch("stack")


_PLAIN_EVENT = Event()
