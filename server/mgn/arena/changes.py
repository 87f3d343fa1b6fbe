"""What differs between two successive states of Arena's though no annotation says so."""

from collections.abc import Sequence

from mgn.arena import hidden, moves
from mgn.arena.scene import Scene
from mgn.arena.script import Mention
from mgn.arena.totals import change_counters
from mgn.arena.vocabulary import player
from mgn.game.replay import without
from mgn.syntax.lines import Attributes, Counters
from mgn.syntax.printer import spell_details

_WITH_OWN_VERBS = ("tapped", "attached")


def changed_instances(scene: Scene) -> list[int]:
    """Also binds the new ids that no zone change has claimed."""
    ledger = scene.ledger
    changed = scene.table.changed | {ledger.instances.get(number, 0) for number in scene.origins}
    for instance in reversed(list(scene.renamed)):
        chain = moves.take_earlier_ids(scene, instance)
        if len(chain) > 1 and (number := ledger.now(chain[-1])) and ledger.now(instance) is None:
            ledger.bind(number, instance)
            changed.add(instance)
    for annotation in scene.frame.annotations:
        changed.update(annotation.affected)
    if scene.frame.zones:
        # An attachment ends when its host moves, in whatever zone that was.
        changed.update(one.affector for one in scene.table.lasting.values() if one.kind == "Attachment")
    return sorted(changed)


def note_strays(scene: Scene, instances: Sequence[int]) -> None:
    for instance in instances:
        if (number := scene.ledger.now(instance)) is not None:
            (scene.strays.discard if scene.view.place(instance) else scene.strays.add)(number)


def tell_places(scene: Scene, instances: Sequence[int]) -> None:
    """Emblems, copies and opening hands arrive unannotated, and copies leave so."""
    note_strays(scene, instances)
    for instance in instances:
        if (place := scene.view.place(instance)) is None:
            continue
        number = scene.ledger.now(instance)
        if number is None:
            if scene.is_uncertain and moves.kind_of(scene, instance, place.zone) in ("card", "token"):
                moves.adopt(scene, instance, place)
                continue
            if (number := moves.find_stray(scene, instance, place)) is None:
                moves.create(scene, instance, place)
                continue
            scene.strays.discard(number)
            scene.ledger.bind(number, instance)
            if scene.ledger.names.get(number) != scene.names.of(scene.table.thing(instance)):
                hidden.hide(scene, [number])
        held = scene.seen[number]
        if held.zone != place.zone or (place.seat in scene.seats and held.owner != player(place.seat)):
            category = "Draw" if scene.turn == 0 else "nil" if place.zone == "graveyard" else ""
            moves.move(scene, number, instance, place, category, scene.names.of(scene.table.thing(instance)))
    for number in sorted(scene.strays):
        # A card may wait between two zones while a player chooses, but not past the end of the turn.
        if scene.ledger.kinds[number] != "card" or scene.frame.next_turn is not None:
            is_resolved_copy = number in scene.resolving and scene.ledger.kinds[number] == "copy"
            if not is_resolved_copy and not (scene.is_uncertain and scene.ledger.kinds[number] == "card"):
                scene.say("vanish", [scene.mention(number)], merges=True)
            scene.cease(number)


def tell_marks(scene: Scene, instances: Sequence[int]) -> None:
    """Control, faces, power and toughness, attachments and designations."""
    # An Aura is attached before its host grows.
    for instance in sorted(instances, key=lambda one: not scene.table.is_attached(one)):
        number, place = scene.ledger.now(instance), scene.view.place(instance)
        if number is None or place is None or number in scene.resolving:
            continue
        was, now = scene.seen[number], scene.view.describe(number, place)
        if was.controller != now.controller and now.controller:
            scene.say(f"{now.controller} control", [scene.mention(number)], merges=True)
            scene.note_change(number)
        if was.owner != now.owner:
            scene.say("set", [scene.mention(number)], f"owner={now.owner}")
            scene.ledger.owners[number] = int(now.owner[1:])
        _tell_counters(scene, number, was.counters, now.counters)
        if was.attributes != now.attributes:
            _tell_object_attributes(scene, number, was.attributes, now.attributes)
        scene.seen[number] = now


def _tell_object_attributes(scene: Scene, number: int, was: Attributes, now: Attributes) -> None:
    mention = scene.mention(number)
    # After a gap, such a change happened at some time that the log does not show.
    if ("tapped" in was) != ("tapped" in now) and not scene.table.is_stale:
        scene.say("tap" if "tapped" in now else "untap", [mention], merges=True)
        scene.note_change(number)
    if (host := now.get("attached")) != was.get("attached"):
        if host is None:
            scene.say("detach", [mention])
        else:
            scene.say("attach", [mention], f"to {scene.spell(int(host[1:])) if host[0] == '#' else host}")
    if was.get("as") != now.get("as"):
        name = scene.ledger.names.get(number)
        mention = (number, spell_details(name, {}, {}))
    _tell_attributes(scene, "", [mention], without(was, _WITH_OWN_VERBS), without(now, _WITH_OWN_VERBS))


def _tell_attributes(
    scene: Scene, holder: str, objects: list[Mention], was: Attributes, now: Attributes
) -> None:
    if cleared := sorted(was.keys() - now.keys()):
        scene.say(f"unset {holder}".rstrip(), objects, " ".join(cleared), merges=bool(objects))
    if changed := {key: value for key, value in now.items() if was.get(key) != value}:
        scene.say(f"set {holder}".rstrip(), objects, spell_details(None, changed, {}), merges=bool(objects))


def _tell_counters(scene: Scene, holder: int | str, was: Counters, now: Counters) -> None:
    for kind in sorted({*was, *now}) if was != now else ():
        change_counters(scene, holder, kind, now.get(kind, 0) - was.get(kind, 0))


def tell_players(scene: Scene) -> None:
    for seat in scene.seats:
        if seat in scene.table.changed:
            was, now = scene.players[seat], scene.view.player(seat)
            _tell_counters(scene, player(seat), was.counters, now.counters)
            _tell_attributes(scene, player(seat), [], was.attributes, now.attributes)
            scene.players[seat] = now._replace(life=was.life)
    if any(annotation.kind == "Designation" for annotation in scene.table.changed_lasting):
        attributes = scene.view.game_attributes()
        _tell_attributes(scene, "game", [], scene.game_attributes, attributes)
        scene.game_attributes = attributes
