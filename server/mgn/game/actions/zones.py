"""Verbs that move, create and end objects, or change what is known of them."""

from mgn.game.actions.table import actor, does
from mgn.game.actions.values import change_player
from mgn.game.replay import BATTLEFIELD, Replay
from mgn.game.state import GameObject
from mgn.game.wording import label, place
from mgn.syntax.lines import AbilityRef, Event, ObjectRef
from mgn.syntax.vocabulary import CONTROLLED_ZONES, LIBRARY_ZONES

_HAND = frozenset(("hand",))
_CREATED_IN = {"token": "battlefield", "copy": "stack", "emblem": "command", "card": "hand"}


def move_all(
    replay: Replay,
    event: Event,
    zone: str,
    origins: frozenset[str] | None = None,
    holder: str | None = None,
    controller: str | None = None,
) -> list[int]:
    arrived: list[int] = []
    for object_id, held, ref, _ in replay.select(event.refs, event, origins, holder):
        arrived += replay.move(object_id, held, zone, controller, event, ref)
    replay.arrange(arrived, zone)
    return arrived


@does("draw", "mill")
def _take_from_library(replay: Replay, event: Event) -> None:
    player = actor(event)
    if player in replay.state.top:
        _check_known_top(replay, event, player)
    zone = "hand" if event.verb == "draw" else event.zone or "graveyard"
    move_all(replay, event, zone, LIBRARY_ZONES, player)
    # An operand gets only its first fault.
    if len(replay.faults) > 1:
        misplaced = {fault.first for fault in replay.faults if fault.code == "wrong-zone"}
        replay.faults[:] = [f for f in replay.faults if f.code != "wrong-player" or f.first not in misplaced]


def _check_known_top(replay: Replay, event: Event, player: str) -> None:
    objects = replay.state.objects
    taken = {object_id: ref for ref in event.refs if type(ref) is ObjectRef for object_id in ref.ids}
    due = dict.fromkeys(replay.state.top[player][: len(taken)])
    skipped = next((one for one in due if one not in taken), None)
    if skipped is None:
        return
    for object_id, ref in taken.items():
        if object_id not in due and object_id in objects and objects[object_id].zone in LIBRARY_ZONES:
            on_top = f"{label(skipped, objects[skipped])} is on top of {player}'s library"
            replay.report_on(
                ref, "wrong-zone", f"{on_top}, so it goes before {label(object_id, objects[object_id])}"
            )


@does("discard")
def _discard(replay: Replay, event: Event) -> None:
    move_all(replay, event, event.zone or "graveyard", _HAND, event.player)


@does("sacrifice")
def _sacrifice(replay: Replay, event: Event) -> None:
    move_all(replay, event, event.zone or "graveyard", BATTLEFIELD, event.player)


@does("destroy")
def _destroy(replay: Replay, event: Event) -> None:
    move_all(replay, event, event.zone or "graveyard", BATTLEFIELD)


@does("exile")
def _exile(replay: Replay, event: Event) -> None:
    move_all(replay, event, "exile")


@does("move")
def _move(replay: Replay, event: Event) -> None:
    move_all(replay, event, event.zone, controller=event.player)


@does("play")
def _play(replay: Replay, event: Event) -> None:
    move_all(replay, event, "battlefield", controller=event.player)


@does("create")
def _create(replay: Replay, event: Event) -> None:
    state, player = replay.state, actor(event)
    zone = event.zone or _CREATED_IN[event.word]
    flags = {} if event.word == "card" else {event.word: ""}
    targets = replay.targets(event)
    arrived = []
    for ref in event.refs:
        assert type(ref) is ObjectRef
        created = GameObject(zone, player, player if zone in CONTROLLED_ZONES else None, ref.name, flags)
        for object_id in ref.ids:
            if (existing := state.objects.get(object_id)) is not None:
                if not state.uncertain:
                    where = place(existing.zone, existing.owner)
                    message = (
                        f"{label(object_id, existing)} already exists, {where}; a new object needs a new id"
                    )
                    replay.report("duplicate-object", message, ref.at)
                    continue
                replay.cease(object_id, existing)
            marked = replay.apply_marks(object_id, created, event.attributes, event.counters)
            replay.put(object_id, marked)
            replay.check_named(object_id, marked, ref, event)
            arrived.append(object_id)
            if targets:
                state.targets[object_id] = targets
    replay.arrange(arrived, zone)


@does("vanish")
def _vanish(replay: Replay, event: Event) -> None:
    for ref in event.refs:
        if type(ref) is AbilityRef and (index := replay.find_ability(ref)) is not None:
            replay.cease_ability(index)
        for object_id, held, _, _ in replay.select((ref,), event):
            replay.cease(object_id, held)


@does("leave")
def _leave(replay: Replay, event: Event) -> None:
    state, player = replay.state, actor(event)
    for object_id in [one for one, held in state.objects.items() if held.owner == player]:
        if object_id in state.objects:
            replay.cease(object_id, state.objects[object_id])
    for index, entry in reversed(list(enumerate(state.stack))):
        if not isinstance(entry, int) and entry.controller == player:
            replay.cease_ability(index)
    change_player(replay, player, lambda attributes: {**attributes, "out": ""})


@does("mulligan")
def _mulligan(replay: Replay, event: Event) -> None:
    for object_id in replay.state.zone(actor(event), "hand"):
        replay.move(object_id, replay.state.objects[object_id], "library", None, event, None)
    _shuffle(replay, event)


@does("shuffle")
def _shuffle(replay: Replay, event: Event) -> None:
    player = actor(event)
    for object_id, held in replay.state.objects.items():
        if (held[3] is not None or held[0] != "library") and held[0] in LIBRARY_ZONES and held[1] == player:
            replay.put(object_id, held._replace(zone="library", name=None))
    replay.state.top.pop(player, None)


@does("reveal", "look")
def _reveal(replay: Replay, event: Event) -> None:
    for _ in replay.select(event.refs, event):
        pass


@does("hide")
def _hide(replay: Replay, event: Event) -> None:
    for object_id, held, _, _ in replay.select(event.refs, event):
        replay.put(object_id, held._replace(name=None))
