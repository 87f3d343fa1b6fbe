"""Spells and abilities: going on the stack, their targets, and leaving it."""

from collections.abc import Mapping, Sequence

from mgn.arena.hidden import identify
from mgn.arena.messages import Annotation
from mgn.arena.scene import Scene, StackEntry
from mgn.arena.script import Mention, spell_refs, words
from mgn.arena.vocabulary import player
from mgn.syntax.printer import spell_details
from mgn.syntax.spelling import quote, unquote


def _spell_targets(scene: Scene, targets: Mapping[int, Sequence[int]]) -> str:
    refs: list[Mention | str] = []
    for instance in (one for _, chosen in sorted(targets.items()) for one in chosen):
        entry, number = scene.entry(instance), scene.ledger.ever(instance)
        if instance in scene.seats:
            refs.append(player(instance))
        elif entry is not None and entry.spell is None:
            refs.append(scene.ability_ref(entry))
        elif number is not None and scene.may_mention(number):
            refs.append(scene.mention(number))
    return f"targets {spell_refs(refs)}" if refs else ""


def put_spell(scene: Scene, number: int, head: str, mention: Mention, tail: str) -> None:
    instance = scene.ledger.instances[number]
    tell_new_abilities(scene, below=instance)
    targets = "" if head.endswith("move") else _spell_targets(scene, scene.ahead.targets.get(instance, {}))
    line = scene.say(head, [mention], words(tail, targets))
    controller = scene.seen[number].holder
    scene.stack.insert(
        0, StackEntry(instance, number, None, controller, line if head.endswith("cast") else None)
    )


def _put_ability(scene: Scene, instance: int) -> None:
    thing = scene.table.things.get(instance)
    if thing is None or thing.kind != "Ability" or instance in scene.told_abilities:
        return
    scene.told_abilities.add(instance)
    source, source_name = scene.source(instance), scene.names.face(thing.source_card)
    attributes = dict(scene.ahead.options.get(instance, ()))
    if text := scene.names.ability(thing.card, source_name):
        attributes["text"] = quote(text[0].upper() + text[1:])
    elif source is None and source_name:
        attributes["text"] = quote(f"An ability of {source_name}")
    is_activated = instance in scene.ahead.activated and source is not None
    held = scene.seen.get(source or 0)
    # Cycling shows the card before it is discarded.
    if (
        source
        and held
        and held.zone == "hand"
        and is_activated
        and (name := scene.names.card(thing.source_card))
    ):
        source = identify(scene, source, name)
        scene.ledger.names.setdefault(source, name)
    controller = scene.view.controller(thing, scene.seats[0])
    line = scene.say(
        f"{controller} {'activate' if is_activated else 'trigger'}",
        [] if source is None else [scene.mention(source)],
        words(
            spell_details(None, attributes, {}), _spell_targets(scene, scene.ahead.targets.get(instance, {}))
        ),
    )
    scene.stack.insert(0, StackEntry(instance, None, source, controller, line if is_activated else None))


def tell_new_abilities(scene: Scene, below: int | None = None) -> None:
    """Triggers may wait before they reach the stack, so the stack itself says when and in which order."""
    instances = scene.table.ids_in("Stack")
    if below is not None:
        instances = instances[instances.index(below) + 1 :] if below in instances else ()
    for instance in reversed(instances):
        _put_ability(scene, instance)


def tell_activation(scene: Scene, annotation: Annotation) -> None:
    """An activated ability comes before its costs."""
    for instance in annotation.affected:
        if instance in scene.ahead.activated and instance in scene.table.ids_in("Stack"):
            tell_new_abilities(scene, below=instance)
            _put_ability(scene, instance)


def tell_new_targets(scene: Scene) -> None:
    for annotation in scene.frame.lasting:
        entry = scene.entry(annotation.affector) if annotation.kind == "TargetSpec" else None
        if entry is None:
            continue
        targets = scene.ahead.targets.setdefault(entry.instance, {})
        if targets.get(annotation.number("index")) != annotation.affected:
            targets[annotation.number("index")] = annotation.affected
            if clause := _spell_targets(scene, targets):
                ref = scene.ability_ref(entry) if entry.spell is None else scene.spell(entry.spell)
                scene.say(f"set {ref} {clause}")


def _remove_ability(scene: Scene, entry: StackEntry, verb: str) -> None:
    name = None if entry.source is None else scene.mention(entry.source)[1]
    # The format has no place for a name on an ability.
    scene.say(f"{verb} {scene.ability_ref(entry)}", tail=f"; {unquote(name)}" if name else "")
    scene.stack.remove(entry)


def tell_lost_abilities(scene: Scene) -> None:
    """Those that are countered or lose their targets leave with no annotation of their own."""
    present = scene.table.ids_in("Stack")
    for entry in [entry for entry in scene.stack if entry.spell is None and entry.instance not in present]:
        _remove_ability(scene, entry, "counter")


def tell_deleted_ability(scene: Scene, annotation: Annotation) -> None:
    for entry in filter(None, map(scene.entry, annotation.affected)):
        if entry.spell is None:
            _remove_ability(scene, entry, "counter")


def tell_resolution(scene: Scene, annotation: Annotation) -> None:
    if (entry := scene.entry(annotation.affector)) is None:
        return
    present = scene.table.ids_in("Stack")
    for above in scene.stack[: scene.stack.index(entry)]:
        if above.spell is None and above.instance not in present:
            _remove_ability(scene, above, "counter")
    is_on_top = scene.stack[0] is entry
    if entry.spell is None:
        _remove_ability(scene, entry, "resolve" if is_on_top else "vanish")
    elif is_on_top:
        # The destination is amended when Arena gives it, after all that the spell does.
        thing = scene.table.thing(entry.instance)
        is_permanent = thing is not None and not {"Instant", "Sorcery"}.intersection(thing.types)
        is_copy = scene.ledger.kinds[entry.spell] == "copy"
        goal = "" if is_copy else "to battlefield" if is_permanent else "to graveyard"
        scene.resolving[entry.spell] = scene.say("resolve", [scene.mention(entry.spell)], goal)
        scene.stack.remove(entry)
