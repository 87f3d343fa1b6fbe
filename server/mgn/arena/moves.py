"""Zone changes, and objects that come to exist."""

from mgn.arena import hidden, stack
from mgn.arena.messages import Annotation
from mgn.arena.scene import Scene
from mgn.arena.script import words
from mgn.arena.view import Place
from mgn.arena.vocabulary import OBJECT_KINDS, ZONES, player
from mgn.game.replay import without
from mgn.game.state import GameObject
from mgn.syntax.printer import spell_details
from mgn.syntax.vocabulary import CONTROLLED_ZONES, ZONE_PROOF_ATTRIBUTES

_CREATED_IN = {"token": "battlefield", "copy": "stack", "emblem": "command", "card": "hand"}
_FIZZLES = ("Countered", "nil", "Fizzle")


def note_new_id(scene: Scene, annotation: Annotation) -> None:
    scene.renamed[annotation.number("new_id")] = annotation.number("orig_id")


def take_earlier_ids(scene: Scene, instance: int) -> list[int]:
    """The instance id, and those that its card had before it in this state, latest first."""
    chain = [instance]
    while chain[-1] in scene.renamed:
        chain.append(scene.renamed.pop(chain[-1]))
    return chain


def tell_transfer(scene: Scene, annotation: Annotation) -> None:
    origin, goal = (scene.table.zones.get(annotation.number(key)) for key in ("zone_src", "zone_dest"))
    category = annotation.words.get("category", "")
    for instance in annotation.affected:
        chain = take_earlier_ids(scene, instance)
        number = next(filter(None, map(scene.ledger.now, chain)), None)
        thing = next(filter(None, map(scene.table.thing, chain)), None)
        if thing is not None and thing.kind not in OBJECT_KINDS:
            continue
        if goal is None or goal.kind not in ZONES or goal.owner not in (0, *scene.seats):
            if number is not None:
                scene.ledger.bind(number, instance)
            continue
        place = Place(ZONES[goal.kind], goal.owner)
        if number is None:
            if scene.ledger.is_spent(chain[-1]):
                scene.ledger.retire(instance, chain[-1])
                continue
            if scene.is_uncertain and origin is not None and origin.kind in ZONES and category != "Copy":
                seat = origin.owner or scene.view.owner(instance, place)
                number = adopt(scene, instance, Place(ZONES[origin.kind], seat))
            elif category in ("CastSpell", "PlayLand"):
                is_outside = origin is not None and origin.kind == "Sideboard"
                number = create(scene, instance, Place("sideboard" if is_outside else "exile", 0))
            else:
                create(scene, instance, place, is_conjured=category == "Conjure")
        if number is not None:
            names = (scene.names.of(scene.table.thing(one)) for one in (instance, chain[-1]))
            move(scene, number, instance, place, category, next(filter(None, names), None))


def tell_token(scene: Scene, annotation: Annotation) -> None:
    for instance in annotation.affected:
        if scene.ledger.ever(instance) is None:
            create(scene, instance, Place("battlefield", 0))


def kind_of(scene: Scene, instance: int, zone: str) -> str:
    thing = scene.table.thing(instance)
    if thing is None:
        return "card"
    if thing.is_copy and (thing.kind != "Token" or zone == "stack"):
        return {"battlefield": "token", "stack": "copy", "exile": "copy"}.get(zone, "card")
    return OBJECT_KINDS.get(thing.kind, "card")


def find_stray(scene: Scene, instance: int, place: Place) -> int | None:
    """The lost card that an unknown instance id most likely is, after a gap or a silent change of id."""
    owner, name = player(scene.view.owner(instance, place)), scene.names.of(scene.table.thing(instance))

    def distance(number: int) -> tuple[bool, bool, int]:
        return (
            name is None or scene.ledger.names.get(number) != name,
            scene.seen[number].zone != place.zone,
            number,
        )

    strays = [
        number
        for number in scene.strays
        if scene.seen[number].owner == owner
        and scene.ledger.kinds[number] == kind_of(scene, instance, place.zone)
        and (scene.seen[number].zone in ("library", "hand") or scene.ledger.names.get(number) == name)
    ]
    return min(strays, key=distance, default=None)


def adopt(scene: Scene, instance: int, place: Place) -> int | None:
    """Takes note, without an event, of an object whose arrival a gap hides."""
    if not (owner := scene.view.owner(instance, place)):
        return None
    if (number := find_stray(scene, instance, place)) is None:
        number = scene.ledger.add(instance, kind_of(scene, instance, place.zone), owner)
    else:
        scene.leave(number)
        scene.ledger.forget(number)
        scene.ledger.bind(number, instance)
    if place.zone != "library" and (name := scene.names.of(scene.table.thing(instance))):
        scene.ledger.names[number] = name
    scene.seen[number] = scene.view.describe(number, place)
    return number


def _arrival(scene: Scene, number: int, place: Place) -> GameObject:
    """The object as it arrives. Its counters, its host and any later tapping are events of their own."""
    arrived = scene.view.describe(number, place)
    instance = scene.ledger.instances[number]
    attributes = without(arrived.attributes, ["attached"])
    for annotation in scene.frame.annotations if place.zone == "battlefield" else ():
        if annotation.kind == "TappedUntappedPermanent" and instance in annotation.affected:
            was_tapped = not annotation.number("tapped")
            attributes = {**attributes, "tapped": ""} if was_tapped else without(attributes, ["tapped"])
            break
    return arrived._replace(attributes=attributes, counters={})


def create(scene: Scene, instance: int, place: Place, is_conjured: bool = False) -> int | None:
    # A token that comes and goes within one state is never described.
    is_fleeting = scene.table.thing(instance) is None and place.zone not in ("library", "hand")
    if is_fleeting or not (owner := scene.view.owner(instance, place)):
        return None
    kind = "card" if is_conjured else kind_of(scene, instance, place.zone)
    number = scene.ledger.add(instance, kind, owner)
    if name := scene.names.of(scene.table.thing(instance)):
        scene.ledger.names[number] = name
    mention = scene.mention(number)
    created = _arrival(scene, number, place)
    scene.seen[number] = created._replace(controller=created.controller and created.owner)
    goal = "" if place.zone == _CREATED_IN[kind] else f"to {place.zone}"
    tail = words(goal, spell_details(None, without(created.attributes, [kind]), {}))
    head = f"{created.owner} create {kind}"
    if place.zone == "stack":
        stack.put_spell(scene, number, head, mention, tail)
    else:
        scene.say(head, [mention], tail, merges=True)
    scene.note_change(number)
    return number


def _verb(scene: Scene, number: int, arrived: GameObject, category: str, goal: str) -> tuple[str, str]:
    """The event's head, and its `to` clause."""
    held = scene.seen[number]
    to = f"to {goal}"
    unless_graveyard = "" if goal == "graveyard" else to
    is_same_holder = arrived.controller in (None, held.controller)
    if category == "CastSpell" and goal == "stack":
        return f"{arrived.controller} cast", ""
    if category == "PlayLand" and goal == "battlefield":
        return f"{arrived.controller} play", ""
    if held.zone == "library" and category == "Draw" and goal == "hand" and held.owner == arrived.owner:
        return f"{held.owner} draw", ""
    if goal not in CONTROLLED_ZONES:
        if held.zone == "library" and category == "Mill":
            return f"{held.owner} mill", unless_graveyard
        if held.zone == "hand" and category == "Discard":
            return f"{held.owner} discard", unless_graveyard
        if held.zone == "battlefield" and category == "Sacrifice":
            return f"{held.controller} sacrifice", unless_graveyard
        if held.zone == "battlefield" and (category == "Destroy" or category.startswith("SBA_")):
            return "destroy", unless_graveyard
        if held.zone == "stack" and category in _FIZZLES:
            return "counter", unless_graveyard
    if category == "Resolve" and is_same_holder and scene.stack and scene.stack[0].spell == number:
        return "resolve", to
    if goal == "exile":
        return "exile", ""
    return "move" if arrived.controller in (None, held.owner) else f"{arrived.controller} move", to


def move(scene: Scene, number: int, instance: int, place: Place, category: str, name: str | None) -> None:
    """`name` is what the move shows of the card."""
    ledger = scene.ledger
    if name is not None:
        number = hidden.identify(scene, number, name)
    held, kind = scene.seen[number], ledger.kinds[number]
    if held.zone == place.zone and place.zone in CONTROLLED_ZONES:
        ledger.bind(number, instance)
        return
    is_secret = held.owner != scene.perspective
    if name is None and is_secret and held.zone == "hand":
        hidden.hide_hand(scene, held.owner)
    # Another player's draw shows nothing by itself; a `reveal` follows if the card is seen.
    if name is not None and not (is_secret and category == "Draw"):
        ledger.names.setdefault(number, name)
    seat = place.seat or ledger.owners[number]
    goal = place.zone
    if goal == "library" and held.owner == player(seat) and number not in scene.resolving:
        goal = hidden.part_of_library(scene, seat, instance)
    top = scene.layouts[ledger.owners[number]].top
    if held.zone == "library" and category in ("Draw", "Mill") and top and top[0] != number:
        hidden.put_in_library(scene, ledger.owners[number], [number], "top")

    ledger.bind(number, instance)
    resolves = held.zone == "stack" and goal == "battlefield"
    ceases = (kind, held.zone) in (("token", "battlefield"), ("copy", "stack")) and not resolves
    kept = {key: value for key, value in held.attributes.items() if resolves or key in ZONE_PROOF_ATTRIBUTES}
    if resolves and kind == "copy":
        ledger.kinds[number] = "token"
        kept = {**without(kept, ["copy"]), "token": ""}
    arrived = _arrival(scene, number, place)
    marks = {key: value for key, value in arrived.attributes.items() if kept.get(key) != value}
    owner = {"owner": arrived.owner} if arrived.owner != held.owner else {}
    head, to = _verb(scene, number, arrived, category, goal)
    if ceases or head.endswith("draw"):
        marks = owner = {}  # A draw takes no attributes, so they follow as changes of state.
    details = spell_details(None, marks | owner, {})

    mention = scene.mention(number)
    waiting = scene.resolving.pop(number, None)
    if waiting is not None or head == "resolve":
        arrived = arrived._replace(controller=arrived.controller and held.controller)
    if waiting is not None:
        waiting.objects, waiting.tail = [mention], "" if ceases else words(f"to {goal}", details)
        if goal == "library" and scene.shuffled_at.get(seat, 0) > waiting.index:
            ledger.forget(number)
    elif goal != "stack":
        is_single = goal == "top" or head.endswith(("play", "resolve", "counter"))
        scene.say(head, [mention], words(to, details), merges=not is_single)
    if ceases:
        scene.cease(number)
        return
    scene.leave(number)
    scene.origins.setdefault(number, held.zone)
    ledger.owners[number] = int(arrived.owner[1:])
    scene.seen[number] = arrived._replace(attributes=kept | marks, counters=held.counters if resolves else {})
    if goal == "stack":
        stack.put_spell(scene, number, head, mention, words(to, details))
    elif place.zone == "library":
        hidden.note_place(scene, seat, number, goal)
