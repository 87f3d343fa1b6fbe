"""Verbs that tap, attach, take over, attack and block with permanents."""

from collections.abc import Sequence

from mgn.game.actions.table import does
from mgn.game.replay import BATTLEFIELD, Replay, without
from mgn.game.wording import label
from mgn.syntax.lines import Event, PlayerRef, Ref
from mgn.syntax.vocabulary import CONTROLLED_ZONES


def tap_each(replay: Replay, event: Event, refs: Sequence[Ref], controller: str | None) -> None:
    for object_id, held, ref, fits in replay.select(refs, event, BATTLEFIELD, controller):
        if "tapped" not in held[4]:
            replay.mark(object_id, held, {**held[4], "tapped": ""})
        elif fits:
            replay.report_on(ref, "redundant-event", f"{label(object_id, held)} is already tapped")


@does("tap")
def _tap(replay: Replay, event: Event) -> None:
    tap_each(replay, event, event.refs, None)


@does("untap")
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


@does("attach")
def _attach(replay: Replay, event: Event) -> None:
    host = _object_or_player(replay, event, event.recipients[0], None)
    for object_id, held, _, _ in replay.select(event.refs, event, BATTLEFIELD):
        if host is not None:
            link = {"attached": f"#{host}" if isinstance(host, int) else host}
            replay.put(object_id, replay.apply_marks(object_id, held, link, {}))


@does("detach")
def _detach(replay: Replay, event: Event) -> None:
    for object_id, held, _, _ in replay.select(event.refs, event, BATTLEFIELD):
        replay.mark(object_id, held, without(held.attributes, ("attached",)))


@does("control")
def _control(replay: Replay, event: Event) -> None:
    for object_id, held, _, fits in replay.select(event.refs, event, CONTROLLED_ZONES):
        if fits:
            replay.put(object_id, held._replace(controller=event.player))


@does("attack")
def _attack(replay: Replay, event: Event) -> None:
    defender = _object_or_player(replay, event, event.refs[0], BATTLEFIELD)
    for object_id, held, _, _ in replay.select(event.creatures, event, BATTLEFIELD, event.player):
        if not event.no_tap and "tapped" not in held[4]:
            replay.mark(object_id, held, {**held[4], "tapped": ""})
        if defender is not None:
            replay.state.attacks[object_id] = defender


@does("block")
def _block(replay: Replay, event: Event) -> None:
    blocks = replay.state.blocks
    attacker = _object_or_player(replay, event, event.refs[0], BATTLEFIELD)
    for object_id, _, _, _ in replay.select(event.creatures, event, BATTLEFIELD, event.player):
        if isinstance(attacker, int) and attacker not in blocks.get(object_id, ()):
            blocks[object_id] = (*blocks.get(object_id, ()), attacker)
