"""Verbs that change attributes, counters, life and effects."""

from collections.abc import Callable

from mgn.game.actions.table import actor, does
from mgn.game.replay import BATTLEFIELD, Replay, added, new_tuple, without
from mgn.game.state import Effect, Player
from mgn.game.wording import label
from mgn.syntax.lines import AbilityRef, Attributes, EffectRef, Event, PlayerRef, Ref
from mgn.syntax.spelling import counted


def change_player(replay: Replay, player: str, change: Callable[[Attributes], Attributes]) -> None:
    before = replay.player(player)
    replay.state.players[player] = before._replace(attributes=change(before.attributes))
    replay.touch(player)


@does("set", "unset")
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
            change_player(replay, ref.player, change)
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


@does("add", "remove")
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


@does("life")
def _life(replay: Replay, event: Event) -> None:
    _change_life(replay, event, actor(event), event.number)


@does("deal")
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


@does("effect")
def _effect(replay: Replay, event: Event) -> None:
    source = next((one for one in replay.mention(event.cause, event) if isinstance(one, int)), None)
    effect = Effect(event.text or "", source, frozenset(replay.mention(event.recipients, event)), event.until)
    if event.refs and type(ref := event.refs[0]) is EffectRef:
        replay.state.effects[ref.id] = effect
        replay.touch(f"e{ref.id}")
    else:
        replay.state.passing_effects += (effect,)


@does("expire")
def _expire(replay: Replay, event: Event) -> None:
    ref = event.refs[0]
    assert type(ref) is EffectRef
    if replay.state.effects.pop(ref.id, None) is None:
        replay.report_on(ref, "unknown-object", f"There is no effect e{ref.id} in force")
    else:
        replay.ceased_effects.add(ref.id)
        replay.touch(f"e{ref.id}")
