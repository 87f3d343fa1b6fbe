"""Verbs of the stack."""

from mgn.game.actions.permanents import tap_each
from mgn.game.actions.table import does
from mgn.game.actions.zones import move_all
from mgn.game.replay import Replay, new_tuple
from mgn.game.state import Ability, GameObject
from mgn.game.wording import label, listing, place, stack_label
from mgn.syntax.lines import AbilityRef, Event, ObjectRef, Ref

_STACK = frozenset(("stack",))


@does("cast")
def _cast(replay: Replay, event: Event) -> None:
    targets = replay.targets(event) if event.targets else ()
    arrived = move_all(replay, event, "stack", controller=event.player)
    if targets and arrived:
        replay.state.targets[arrived[0]] = targets
    tap_each(replay, event, event.tapping, event.player)


@does("activate", "trigger")
def _put_ability(replay: Replay, event: Event) -> None:
    source = name = None
    if event.refs:
        ref = event.refs[0]
        if type(ref) is ObjectRef:
            source = ref.ids[0]
            held = replay.find(source, ref, event, True)
            name = held and held.name
        else:
            replay.mention(event.refs, event)
    targets = replay.targets(event) if event.targets else ()
    replay.state.stack.insert(
        0, new_tuple(Ability, (source, event.player, event.attributes, event.counters, targets, name))
    )
    replay.touch("stack")
    if event.tapping:
        tap_each(replay, event, event.tapping, event.player)


@does("resolve")
def _resolve(replay: Replay, event: Event) -> None:
    state = replay.state
    ref = event.refs[0] if event.refs else None
    if type(ref) is ObjectRef:
        object_id = ref.ids[0]
        if (held := replay.find(object_id, ref, event)) is not None:
            if not state.stack or state.stack[0] != object_id:
                _report_not_on_top(replay, ref, label(object_id, held), held)
            _resolve_object(replay, event, object_id, held, ref)
    elif type(ref) is AbilityRef:
        if (index := replay.find_ability(ref)) is not None:
            if index:
                _report_not_on_top(replay, ref, stack_label(state, state.stack[index]), None)
            replay.cease_ability(index)
    elif not state.stack:
        replay.report("unknown-object", "The stack is empty, so there is nothing to resolve", event.verb_at)
    elif isinstance(top := state.stack[0], int):
        _resolve_object(replay, event, top, state.objects[top], None)
    else:
        replay.cease_ability(0)


def _report_not_on_top(replay: Replay, ref: Ref, thing: str, held: GameObject | None) -> None:
    if held is not None and held.zone != "stack":
        message = f"{thing} cannot resolve: it is {place(held.zone, held.owner)}, not on the stack"
        if type(ref) is ObjectRef and replay.state.find_ability(ref.ids[0], 1) is not None:
            message += f"; its ability is `^{ref.ids[0]}`"
    else:
        message = f"The top of the stack is {stack_label(replay.state, replay.state.stack[0])}, not {thing}"
    replay.report_on(ref, "stack-mismatch", message)


def _resolve_object(replay: Replay, event: Event, object_id: int, held: GameObject, ref: Ref | None) -> None:
    if not event.zone and "copy" not in held.attributes:
        message = (
            f"{label(object_id, held)} is a card, so say where it goes: `to battlefield` or `to graveyard`"
        )
        replay.report("wrong-zone", message, event.verb_at)
    zone = event.zone or "graveyard"
    replay.arrange(replay.move(object_id, held, zone, held.controller, event, ref), zone)


@does("counter")
def _counter(replay: Replay, event: Event) -> None:
    ref = event.refs[0]
    if type(ref) is not AbilityRef:
        move_all(replay, event, event.zone or "graveyard", _STACK)
    elif (index := replay.find_ability(ref)) is not None:
        replay.cease_ability(index)


@does("stack")
def _snapshot(replay: Replay, event: Event) -> None:
    state = replay.state
    depths = {entry: depth for depth, entry in enumerate(state.stack) if isinstance(entry, int)}
    written: list[int | None] = []
    for ref in event.refs:
        if type(ref) is AbilityRef:
            written.append(state.find_ability(ref.source, ref.depth))
        elif type(ref) is ObjectRef:
            for object_id in ref.ids:
                if object_id in state.objects:
                    replay.find(object_id, ref, event)
                written.append(depths.get(object_id))
    if written != list(range(len(state.stack))):
        actual = listing([stack_label(state, entry) for entry in state.stack])
        message = (
            f"The events leave on the stack, top first: {actual}"
            if actual
            else "The events leave the stack empty"
        )
        replay.report("stack-mismatch", message, event.verb_at, event.refs[-1].at if event.refs else None)
