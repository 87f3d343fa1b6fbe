"""Arena's accumulated state in MGN's terms. Keyframes are made here, without a look at the events."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from mgn.arena import vocabulary
from mgn.arena.foresight import Foresight
from mgn.arena.ledger import Ledger
from mgn.arena.messages import SEATS, Thing
from mgn.arena.names import Names
from mgn.arena.table import Table
from mgn.arena.vocabulary import OBJECT_KINDS, ZONES, counter_kind, player
from mgn.game.state import Ability, GameObject, Player, State
from mgn.syntax.spelling import quote
from mgn.syntax.vocabulary import CONTROLLED_ZONES

# Only for an `unsure` keyframe of a game whose start is lost.
_USUAL_LIFE = 20
# Most of every keyframe, and printed faster as one shared object.
_HIDDEN_IN_LIBRARY = {seat: GameObject("library", player(seat)) for seat in SEATS}


class Place(NamedTuple):
    zone: str
    seat: int
    """0 in a zone that the players share."""


class Layout(NamedTuple):
    """The cards of a library whose place is known."""

    top: list[int]
    bottom: set[int]


class View:
    def __init__(
        self, table: Table, ledger: Ledger, names: Names, ahead: Foresight, seats: Sequence[int]
    ) -> None:
        self.table, self.ledger, self.names, self.ahead, self.seats = table, ledger, names, ahead, seats

    def place(self, instance: int) -> Place | None:
        """Where Arena has a card, token, copy or emblem; None for all else, and between zones."""
        thing, zone = self.table.things.get(instance), self.table.zone_of(instance)
        if thing is not None and thing.kind not in OBJECT_KINDS:
            return None
        if zone is None or zone.kind not in ZONES:
            return Place("battlefield", 0) if thing and instance in self.table.phased_out else None
        if self.ledger.is_spent(instance) or (
            zone.kind == "Stack" and instance not in self.table.ids_in("Stack")
        ):
            return None
        return Place(ZONES[zone.kind], zone.owner)

    def owner(self, instance: int, place: Place) -> int:
        """0 where a gap has hidden it."""
        thing, number = self.table.thing(instance), self.ledger.now(instance)
        seat = place.seat or (thing and thing.owner) or (number and self.ledger.owners[number])
        return seat if seat and seat in self.seats else 0

    def controller(self, thing: Thing | None, otherwise: int) -> str:
        return player(thing.controller if thing and thing.controller in self.seats else otherwise)

    def describe(self, number: int, place: Place) -> GameObject:
        instance, zone = self.ledger.instances[number], place.zone
        thing, name = self.table.things.get(instance), self.ledger.names.get(number)
        kind = self.ledger.kinds[number]
        if zone == "library" and name is None and kind == "card" and place.seat in self.seats:
            return _HIDDEN_IN_LIBRARY[place.seat]
        owner = self.owner(instance, place) or self.ledger.owners[number]
        attributes = {} if kind == "card" else {kind: ""}
        if thing is None:
            if zone == "exile" and self.table.zone_of(instance):
                attributes["facedown"] = ""
        elif zone != "library":
            self._add_appearance(attributes, thing, zone, name)
        if zone in CONTROLLED_ZONES:
            attributes.update(self.ahead.options.get(instance, ()))
            where = self.table.zone_of(instance)
            if instance in self.table.phased_out or (where and where.kind == "PhasedOut"):
                attributes["phased-out"] = ""
            elif where and where.kind == "Suppressed":
                attributes["x-merged"] = ""
        if zone != "library":
            self._add_annotated(attributes, instance, zone)
        controller = self.controller(thing, owner) if zone in CONTROLLED_ZONES else None
        return GameObject(zone, player(owner), controller, name, attributes, self.counters(instance))

    def _add_appearance(self, attributes: dict[str, str], thing: Thing, zone: str, name: str | None) -> None:
        if thing.is_facedown:
            attributes["facedown"] = ""
        elif name and OBJECT_KINDS.get(thing.kind) != "emblem":
            face = self.names.face(thing.shown) or name
            if face != name:
                attributes["as"] = quote(face)
        if zone == "battlefield":
            if thing.is_tapped:
                attributes["tapped"] = ""
            if "Creature" in thing.types:
                attributes["pt"] = "{}/{}".format(*thing.power_toughness)

    def _add_annotated(self, attributes: dict[str, str], instance: int, zone: str) -> None:
        for annotation in self.table.lasting_on(instance):
            kind = annotation.kind
            if kind == "Attachment" and zone == "battlefield" and annotation.affected:
                host = annotation.affected[0]
                if host in self.seats:
                    attributes["attached"] = player(host)
                elif (number := self.ledger.now(host)) and self.place(host):
                    attributes["attached"] = f"#{number}"
            elif kind == "Designation":
                if flag := vocabulary.OBJECT_DESIGNATIONS.get(annotation.number("DesignationType")):
                    attributes[flag] = ""
                if flag == "commander" and (tax := annotation.number("CostIncrease")) > 1:
                    attributes["casts"] = str(tax // 2)
            elif kind == "ClassLevel":
                attributes["level"] = str(annotation.number("Level"))
            elif kind == "FaceDown" and annotation.number("REASON") == vocabulary.FORETELL_REASON:
                attributes["foretold"] = ""
            elif kind == "DisplayCardUnderCard" and zone == "exile":
                number = self.source(annotation.affector)
                if number is not None:
                    attributes["exiled-by"] = f"#{number}"

    def counters(self, instance: int) -> dict[str, int]:
        return {
            counter_kind(annotation.number("counter_type")): annotation.number("count")
            for annotation in self.table.lasting_on(instance)
            if "Counter" in annotation.kinds and annotation.number("count") > 0
        }

    def source(self, instance: int) -> int | None:
        """The object itself, or the one that an ability or a face belongs to."""
        for _ in range(4):
            if (number := self.ledger.ever(instance)) is not None:
                return number
            thing = self.table.thing(instance)
            instance = thing.parent if thing and thing.parent else self.ahead.parents.get(instance, 0)
        return None

    def player(self, seat: int) -> Player:
        attributes = {}
        for annotation in self.table.lasting_on(seat):
            designation = annotation.number("DesignationType") if annotation.kind == "Designation" else 0
            if designation == vocabulary.SPEED:
                attributes["speed"] = str(annotation.number("value"))
            elif designation == vocabulary.BLESSING:
                attributes["blessing"] = ""
        known = self.table.seats.get(seat)
        return Player(known.life if known else _USUAL_LIFE, attributes, self.counters(seat))

    def game_attributes(self) -> dict[str, str]:
        for annotation in self.table.lasting.values():
            if daytime := vocabulary.DAYTIMES.get(annotation.number("DesignationType")):
                return {"daytime": daytime}
        return {}

    def layout(self, seat: int) -> Layout:
        ledger, library = self.ledger, self.table.ids_in("Library", seat)

        def known_run(instances: Iterable[int]) -> Iterator[int]:
            # After a gap, a stale list may still hold a card that is elsewhere by now.
            numbers = filter(
                None, (ledger.now(one) for one in instances if self.place(one) == ("library", seat))
            )
            return takewhile(lambda number: number in ledger.placed or number in ledger.names, numbers)

        top = list(known_run(library))
        return Layout(top, set(known_run(reversed(library))).difference(top))

    def state(self) -> State:
        """All but the lasting effects."""
        state = State()
        state.attributes = self.game_attributes()
        for number, instance in self.ledger.instances.items():
            if place := self.place(instance):
                state.objects[number] = self.describe(number, place)
        for seat in self.seats:
            state.players[player(seat)] = self.player(seat)
            layout = self.layout(seat)
            for part, numbers in (("top", layout.top), ("bottom", layout.bottom)):
                for number in state.objects.keys() & numbers:
                    state.objects[number] = state.objects[number]._replace(zone=part)
            if top := tuple(number for number in layout.top if number in state.objects):
                state.top[player(seat)] = top
        state.stack = [entry for _, entry in self.stack()]
        return state

    def stack(self) -> list[tuple[int, int | Ability]]:
        """Top first, each with its instance id."""
        entries: list[tuple[int, int | Ability]] = []
        for instance in self.table.ids_in("Stack"):
            thing, number = self.table.things.get(instance), self.ledger.now(instance)
            if thing is not None and thing.kind == "Ability":
                source = self.source(instance)
                controller = self.controller(thing, self.seats[0])
                entries.append(
                    (instance, Ability(source if source in self.ledger.instances else None, controller))
                )
            elif number is not None and (place := self.place(instance)) and place.zone == "stack":
                entries.append((instance, number))
        return entries
