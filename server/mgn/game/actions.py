"""What each verb does to the state. After a fault an event still does what it can."""

from collections.abc import Callable, Sequence

from mgn.game.replay import BATTLEFIELD, Replay, added, new_tuple, without
from mgn.game.state import Ability, Effect, GameObject, Player
from mgn.game.wording import label, listing, place, stack_label
from mgn.syntax.lines import AbilityRef, Attributes, EffectRef, Event, ObjectRef, PlayerRef, Ref
from mgn.syntax.spelling import counted
from mgn.syntax.vocabulary import CONTROLLED_ZONES, LIBRARY_ZONES

Action = Callable[[Replay, Event], None]
ACTIONS: dict[str, Action] = {}

_HAND = frozenset(("hand",))
_STACK = frozenset(("stack",))
_CREATED_IN = {"token": "battlefield", "copy": "stack", "emblem": "command", "card": "hand"}


def _does(*verbs: str) -> Callable[[Action], Action]:
    def register(action: Action) -> Action:
        ACTIONS.update(dict.fromkeys(verbs, action))
        return action

    return register


def _actor(event: Event) -> str:
    assert event.player is not None, "the parser requires this verb's player"
    return event.player


@_does("keep", "concede", "lose", "note", "extend")
def _nothing(replay: Replay, event: Event) -> None:
    """These are for the reader, or for the clock checks."""


@_does("step")
def _step(replay: Replay, event: Event) -> None:
    state = replay.state
    state.step = event.word
    if state.attacks and event.word not in ("attackers", "blockers", "first-strike", "damage", "end-combat"):
        state.attacks, state.blocks = {}, {}


@_does("priority")
def _priority(replay: Replay, event: Event) -> None:
    replay.state.priority = event.player


@_does("gap")
def _gap(replay: Replay, event: Event) -> None:
    replay.state.uncertain = True


@_does("result")
def _result(replay: Replay, event: Event) -> None:
    replay.state.winners = tuple(ref.player for ref in event.refs if type(ref) is PlayerRef)


# Moving objects


def _move_all(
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


@_does("draw", "mill")
def _take_from_library(replay: Replay, event: Event) -> None:
    player = _actor(event)
    if player in replay.state.top:
        _check_known_top(replay, event, player)
    zone = "hand" if event.verb == "draw" else event.zone or "graveyard"
    _move_all(replay, event, zone, LIBRARY_ZONES, player)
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


@_does("discard")
def _discard(replay: Replay, event: Event) -> None:
    _move_all(replay, event, event.zone or "graveyard", _HAND, event.player)


@_does("sacrifice")
def _sacrifice(replay: Replay, event: Event) -> None:
    _move_all(replay, event, event.zone or "graveyard", BATTLEFIELD, event.player)


@_does("destroy")
def _destroy(replay: Replay, event: Event) -> None:
    _move_all(replay, event, event.zone or "graveyard", BATTLEFIELD)


@_does("exile")
def _exile(replay: Replay, event: Event) -> None:
    _move_all(replay, event, "exile")


@_does("move")
def _move(replay: Replay, event: Event) -> None:
    _move_all(replay, event, event.zone, controller=event.player)


@_does("play")
def _play(replay: Replay, event: Event) -> None:
    _move_all(replay, event, "battlefield", controller=event.player)


@_does("create")
def _create(replay: Replay, event: Event) -> None:
    state, player = replay.state, _actor(event)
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


@_does("vanish")
def _vanish(replay: Replay, event: Event) -> None:
    for ref in event.refs:
        if type(ref) is AbilityRef and (index := replay.find_ability(ref)) is not None:
            replay.cease_ability(index)
        for object_id, held, _, _ in replay.select((ref,), event):
            replay.cease(object_id, held)


@_does("leave")
def _leave(replay: Replay, event: Event) -> None:
    state, player = replay.state, _actor(event)
    for object_id in [one for one, held in state.objects.items() if held.owner == player]:
        if object_id in state.objects:
            replay.cease(object_id, state.objects[object_id])
    for index, entry in reversed(list(enumerate(state.stack))):
        if not isinstance(entry, int) and entry.controller == player:
            replay.cease_ability(index)
    _change_player(replay, player, lambda attributes: {**attributes, "out": ""})


# Knowledge


@_does("mulligan")
def _mulligan(replay: Replay, event: Event) -> None:
    for object_id in replay.state.zone(_actor(event), "hand"):
        replay.move(object_id, replay.state.objects[object_id], "library", None, event, None)
    _shuffle(replay, event)


@_does("shuffle")
def _shuffle(replay: Replay, event: Event) -> None:
    player = _actor(event)
    for object_id, held in replay.state.objects.items():
        if (held[3] is not None or held[0] != "library") and held[0] in LIBRARY_ZONES and held[1] == player:
            replay.put(object_id, held._replace(zone="library", name=None))
    replay.state.top.pop(player, None)


@_does("reveal", "look")
def _reveal(replay: Replay, event: Event) -> None:
    for _ in replay.select(event.refs, event):
        pass


@_does("hide")
def _hide(replay: Replay, event: Event) -> None:
    for object_id, held, _, _ in replay.select(event.refs, event):
        replay.put(object_id, held._replace(name=None))


# The stack


@_does("cast")
def _cast(replay: Replay, event: Event) -> None:
    targets = replay.targets(event) if event.targets else ()
    arrived = _move_all(replay, event, "stack", controller=event.player)
    if targets and arrived:
        replay.state.targets[arrived[0]] = targets
    _tap_each(replay, event, event.tapping, event.player)


@_does("activate", "trigger")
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
        _tap_each(replay, event, event.tapping, event.player)


@_does("resolve")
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


@_does("counter")
def _counter(replay: Replay, event: Event) -> None:
    ref = event.refs[0]
    if type(ref) is not AbilityRef:
        _move_all(replay, event, event.zone or "graveyard", _STACK)
    elif (index := replay.find_ability(ref)) is not None:
        replay.cease_ability(index)


@_does("stack")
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


# Permanents


def _tap_each(replay: Replay, event: Event, refs: Sequence[Ref], controller: str | None) -> None:
    for object_id, held, ref, fits in replay.select(refs, event, BATTLEFIELD, controller):
        if "tapped" not in held[4]:
            replay.mark(object_id, held, {**held[4], "tapped": ""})
        elif fits:
            replay.report_on(ref, "redundant-event", f"{label(object_id, held)} is already tapped")


@_does("tap")
def _tap(replay: Replay, event: Event) -> None:
    _tap_each(replay, event, event.refs, None)


@_does("untap")
def _untap(replay: Replay, event: Event) -> None:
    if event.word:
        kept = {object_id for object_id, _, _, _ in replay.select(event.excepted, event, BATTLEFIELD)}
        player = event.player
        for object_id, held in replay.state.objects.items():
            if (
                held[2] == player
                and "tapped" in held[4]
                and held[0] == "battlefield"
                and object_id not in kept
            ):
                replay.mark(object_id, held, without(held[4], ("tapped",)))
    for object_id, held, ref, fits in replay.select(event.refs, event, BATTLEFIELD):
        if "tapped" in held[4]:
            replay.mark(object_id, held, without(held[4], ("tapped",)))
        elif fits:
            replay.report_on(ref, "redundant-event", f"{label(object_id, held)} is already untapped")


def _object_or_player(
    replay: Replay, event: Event, ref: Ref, zones: frozenset[str] | None
) -> int | str | None:
    if type(ref) is PlayerRef:
        return ref.player
    return next((object_id for object_id, _, _, _ in replay.select((ref,), event, zones)), None)


@_does("attach")
def _attach(replay: Replay, event: Event) -> None:
    host = _object_or_player(replay, event, event.recipients[0], None)
    for object_id, held, _, _ in replay.select(event.refs, event, BATTLEFIELD):
        if host is not None:
            link = {"attached": f"#{host}" if isinstance(host, int) else host}
            replay.put(object_id, replay.apply_marks(object_id, held, link, {}))


@_does("detach")
def _detach(replay: Replay, event: Event) -> None:
    for object_id, held, _, _ in replay.select(event.refs, event, BATTLEFIELD):
        replay.mark(object_id, held, without(held.attributes, ("attached",)))


@_does("control")
def _control(replay: Replay, event: Event) -> None:
    for object_id, held, _, fits in replay.select(event.refs, event, CONTROLLED_ZONES):
        if fits:
            replay.put(object_id, held._replace(controller=event.player))


@_does("attack")
def _attack(replay: Replay, event: Event) -> None:
    defender = _object_or_player(replay, event, event.refs[0], BATTLEFIELD)
    for object_id, held, _, _ in replay.select(event.creatures, event, BATTLEFIELD, event.player):
        if not event.no_tap and "tapped" not in held[4]:
            replay.mark(object_id, held, {**held[4], "tapped": ""})
        if defender is not None:
            replay.state.attacks[object_id] = defender


@_does("block")
def _block(replay: Replay, event: Event) -> None:
    blocks = replay.state.blocks
    attacker = _object_or_player(replay, event, event.refs[0], BATTLEFIELD)
    for object_id, _, _, _ in replay.select(event.creatures, event, BATTLEFIELD, event.player):
        if isinstance(attacker, int) and attacker not in blocks.get(object_id, ()):
            blocks[object_id] = (*blocks.get(object_id, ()), attacker)


# Attributes, counters, life and effects


def _change_player(replay: Replay, player: str, change: Callable[[Attributes], Attributes]) -> None:
    before = replay.player(player)
    replay.state.players[player] = before._replace(attributes=change(before.attributes))
    replay.touch(player)


@_does("set", "unset")
def _set(replay: Replay, event: Event) -> None:
    state = replay.state
    targets = replay.targets(event) if event.targets else ()

    def change(attributes: Attributes) -> Attributes:
        return {**without(attributes, event.cleared), **event.attributes}

    if event.word:
        state.attributes = change(state.attributes)
        for key in (*event.attributes, *event.cleared):
            replay.touch(f"game {key}")
    for ref in event.refs:
        if type(ref) is PlayerRef:
            _change_player(replay, ref.player, change)
        elif type(ref) is AbilityRef and (index := replay.find_ability(ref)) is not None:
            ability = state.stack[index]
            assert not isinstance(ability, int)
            state.stack[index] = ability._replace(
                attributes=change(ability.attributes), targets=targets or ability.targets
            )
        for object_id, held, _, _ in replay.select((ref,), event):
            if event.cleared:
                replay.mark(object_id, held, change(held.attributes))
            elif event.attributes:
                replay.put(object_id, replay.apply_marks(object_id, held, event.attributes, {}))
            if targets:
                state.targets[object_id] = targets


@_does("add", "remove")
def _change_counters(replay: Replay, event: Event) -> None:
    kind = event.word
    change = {kind: event.number if event.verb == "add" else -event.number}

    def check(ref: Ref, holder: str, present: int) -> None:
        if present + change[kind] < 0:
            message = (
                f"{holder} has {counted(present, f'{kind} counter')}, so {event.number} cannot be removed"
            )
            replay.report_on(ref, "counter-underflow", message)

    for ref in event.recipients:
        if type(ref) is PlayerRef:
            player = replay.player(ref.player)
            if player.life is not None:
                check(ref, ref.player, player.counters.get(kind, 0))
            replay.state.players[ref.player] = player._replace(counters=added(player.counters, change))
            replay.touch(ref.player)
        for object_id, held, _, _ in replay.select((ref,), event):
            check(ref, label(object_id, held), held.counters.get(kind, 0))
            replay.put(object_id, held._replace(counters=added(held.counters, change)))


def _change_life(replay: Replay, event: Event, player: str, change: int) -> None:
    before, attributes, counters = replay.player(player)
    life = None if before is None else before + change
    if event.total is not None:
        if life is not None and life != event.total:
            message = f"{player}'s life goes from {before} to {life}, not to {event.total}"
            replay.report("life-mismatch", message, event.total_at)
        life = event.total
    if life != before:
        replay.state.players[player] = new_tuple(Player, (life, attributes, counters))
        replay.touch(f"{player} life")


@_does("life")
def _life(replay: Replay, event: Event) -> None:
    _change_life(replay, event, _actor(event), event.number)


@_does("deal")
def _deal(replay: Replay, event: Event) -> None:
    damage = replay.state.damage
    loss = 0 if event.no_loss else event.number
    for ref in event.recipients:
        if type(ref) is PlayerRef:
            _change_life(replay, event, ref.player, -loss)
            continue
        for object_id, held, _, fits in replay.select((ref,), event, BATTLEFIELD):
            if fits:
                damage[object_id] = damage.get(object_id, 0) + event.number
            if loss and ("loyalty" in held[5] or "defense" in held[5]):
                replay.put(
                    object_id, held._replace(counters=added(held[5], {"loyalty": -loss, "defense": -loss}))
                )


@_does("effect")
def _effect(replay: Replay, event: Event) -> None:
    source = next((one for one in replay.mention(event.cause, event) if isinstance(one, int)), None)
    effect = Effect(event.text or "", source, frozenset(replay.mention(event.recipients, event)), event.until)
    if event.refs and type(ref := event.refs[0]) is EffectRef:
        replay.state.effects[ref.id] = effect
        replay.touch(f"e{ref.id}")
    else:
        replay.state.passing_effects += (effect,)


@_does("expire")
def _expire(replay: Replay, event: Event) -> None:
    ref = event.refs[0]
    assert type(ref) is EffectRef
    if replay.state.effects.pop(ref.id, None) is None:
        replay.report_on(ref, "unknown-object", f"There is no effect e{ref.id} in force")
    else:
        replay.ceased_effects.append(ref.id)
        replay.touch(f"e{ref.id}")
