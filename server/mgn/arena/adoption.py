"""Takes over Arena's state without events: at the start, and where a gap has hidden them."""

from mgn.arena import changes, moves
from mgn.arena.scene import Scene, StackEntry


def adopt_state(scene: Scene) -> None:
    ledger, view = scene.ledger, scene.view
    scene.resolving.clear()
    changes.note_strays(scene, list(ledger.instances.values()))
    # Libraries first, so that each deck gets one range of ids.
    for zone in sorted(scene.table.zones.values(), key=lambda zone: (zone.kind != "Library", zone.owner)):
        for instance in zone.ids:
            if (place := view.place(instance)) is None:
                continue
            if (number := ledger.now(instance)) is None:
                moves.adopt(scene, instance, place)
            elif place.zone != "library" and (name := scene.names.of(scene.table.things.get(instance))):
                ledger.names.setdefault(number, name)
    for number in sorted(scene.strays):
        scene.cease(number)
    for number, instance in ledger.instances.items():
        if place := view.place(instance):
            scene.seen[number] = view.describe(number, place)
            ledger.owners[number] = int(scene.seen[number].owner[1:])
    scene.players = {seat: view.player(seat) for seat in scene.seats}
    scene.game_attributes = view.game_attributes()
    scene.layouts = {seat: view.layout(seat) for seat in scene.seats}
    scene.stack = [
        StackEntry(instance, entry, None, scene.seen[entry].holder, None)
        if isinstance(entry, int)
        else StackEntry(instance, None, entry.source, entry.controller, None)
        for instance, entry in view.stack()
    ]
    scene.told_abilities.update(entry.instance for entry in scene.stack)
