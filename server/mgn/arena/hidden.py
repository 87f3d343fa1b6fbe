"""What the player learns and forgets about hands and libraries."""

from collections import Counter
from collections.abc import Iterable, Sequence

from mgn.arena.messages import Annotation
from mgn.arena.scene import Scene
from mgn.arena.view import Layout
from mgn.arena.vocabulary import player

# A library that shows more cards than this, and all of them, is being searched and will be shuffled.
_MOST_CARDS_LOOKED_AT = 7


def hide(scene: Scene, numbers: Iterable[int]) -> None:
    for number in numbers:
        if number in scene.ledger.names:
            scene.say("hide", [(number, "")], merges=True)
            scene.ledger.forget(number)


def hide_hand(scene: Scene, owner: str) -> None:
    """A card is leaving unseen, and it may be any of those that were known."""
    instances, things = scene.ledger.instances, scene.table.things
    hide(scene, (number for number in scene.cards_in("hand", owner) if instances[number] not in things))


def identify(scene: Scene, number: int, name: str) -> int:
    """The id that can take the name that a card turns out to have. In a hidden hand, ids may trade places."""
    ledger, held = scene.ledger, scene.seen[number]
    known = ledger.names.get(number)
    is_hidden = held.zone == "library" or (held.zone == "hand" and held.owner != scene.perspective)
    if known != name and is_hidden:
        hand = scene.cards_in("hand", held.owner) if held.zone == "hand" else []
        twins = [other for other in hand if other in ledger.guessed and ledger.names[other] == name]
        twins += [other for other in hand if known and other not in ledger.names]
        if twins:
            ledger.swap(number, twins[0])
            number = twins[0]
        else:
            hide(scene, [number])
    ledger.guessed.discard(number)
    return number


def is_searched(scene: Scene, seat: int) -> bool:
    library = scene.table.ids_in("Library", seat)
    return len(library) > _MOST_CARDS_LOOKED_AT and all(one in scene.table.things for one in library)


def tell_names(scene: Scene, instances: Iterable[int]) -> None:
    """Cards that have become visible where they lie."""
    for instance in instances:
        thing, number = scene.table.things.get(instance), scene.ledger.now(instance)
        if thing is None or number is None or (place := scene.view.place(instance)) is None:
            continue
        if place.zone == "library" and is_searched(scene, place.seat):
            continue
        if (name := scene.names.of(thing)) is None:
            continue
        number = identify(scene, number, name)
        if number not in scene.ledger.names:
            scene.ledger.names[number] = name
            verb = "reveal" if thing.is_public else f"{scene.perspective} look"
            scene.say(verb, [scene.mention(number)], merges=True)


def tell_reveals(scene: Scene) -> None:
    table, ledger = scene.table, scene.ledger
    for annotation in scene.frame.lasting if not scene.frame.is_full else ():
        if annotation.kind == "InstanceRevealedToOpponent":
            for number in filter(None, map(ledger.now, annotation.affected)):
                was_hidden = scene.origins.get(number, "hand") in ("hand", "library")
                if was_hidden and scene.seen[number].zone == "hand" and number in ledger.names:
                    scene.say("reveal", [scene.mention(number)], merges=True)
    # Arena shows a revealed card of a hidden hand as an object of its own, with no link to the card.
    for instance, thing in scene.frame.things.items():
        zone = table.zones.get(thing.zone)
        if thing.kind != "RevealedCard" or instance in table.before or zone is None or zone.kind != "Hand":
            continue
        hand, name = scene.cards_in("hand", player(zone.owner)), scene.names.of(thing)
        shown = Counter(
            scene.names.of(other)
            for other in table.things.values()
            if (other.kind, other.zone) == (thing.kind, thing.zone)
        )
        unnamed = [number for number in hand if number not in ledger.names]
        if name and unnamed and sum(ledger.names.get(number) == name for number in hand) < shown[name]:
            ledger.names[unnamed[0]] = name
            ledger.guessed.add(unnamed[0])
            scene.say("reveal", [scene.mention(unnamed[0])], merges=True)


def forget_library(scene: Scene, seat: int) -> None:
    for number in scene.cards_in("library", player(seat)):
        scene.ledger.forget(number)
        scene.ledger.placed.discard(number)
    scene.layouts[seat] = Layout([], set())
    scene.shuffled_at[seat] = len(scene.script.lines)


def renumber(scene: Scene, numbers: Iterable[int], instances: Sequence[int]) -> None:
    """Hidden ids are free to choose, so the lowest goes on top and the library stays one range."""
    for number, instance in zip(sorted(numbers), instances, strict=False):
        scene.ledger.bind(number, instance)


def tell_shuffle(scene: Scene, annotation: Annotation) -> None:
    old, new = annotation.numbers.get("OldIds", ()), annotation.numbers.get("NewIds", ())
    numbers = [number for one in old if one not in new and (number := scene.ledger.now(one))]
    seat = next((one for one in annotation.affected if one in scene.seats), 0)
    in_library = [number for number in numbers if scene.seen[number].zone == "library"]
    is_library = bool(in_library) or not numbers
    # Putting a few cards on the bottom in a random order is a shuffle to Arena, too.
    if seat and is_library and 2 * len(old) > len(scene.cards_in("library", player(seat))):
        scene.say(f"{player(seat)} shuffle")
        forget_library(scene, seat)
    scene.ledger.placed.update(number for number in in_library if number in scene.ledger.names)
    hide(scene, numbers)
    renumber(scene, numbers, [one for one in new if scene.ledger.now(one) is None])


def put_in_library(scene: Scene, seat: int, numbers: Sequence[int], part: str) -> None:
    """Moves cards within a library."""
    if not numbers:
        return
    scene.say("move", [scene.mention(number) for number in numbers], f"to {part}", merges=part != "top")
    for number in reversed(numbers):
        scene.leave(number)
        note_place(scene, seat, number, part)


def note_place(scene: Scene, seat: int, number: int, part: str) -> None:
    if part == "top":
        scene.layouts[seat].top.insert(0, number)
    elif part == "bottom":
        scene.layouts[seat].bottom.add(number)
    if part != "library":
        scene.ledger.placed.add(number)


def part_of_library(scene: Scene, seat: int, instance: int) -> str:
    """Where a card that enters a library lies once the state is over."""
    library = scene.table.ids_in("Library", seat)
    if instance in library:
        index, layout = library.index(instance), scene.layouts[seat]
        numbers = [scene.ledger.now(one) for one in library]
        if all(number is None or number in layout.top for number in numbers[:index]):
            return "top"
        if all(number is None or number in layout.bottom for number in numbers[index + 1 :]):
            return "bottom"
    return "library"


def tell_scry(scene: Scene, annotation: Annotation) -> None:
    for part in ("bottom", "top"):
        numbers = filter(None, map(scene.ledger.now, annotation.numbers.get(f"{part}Ids", ())))
        cards = [number for number in dict.fromkeys(numbers) if scene.seen[number].zone == "library"]
        for seat in scene.seats:
            own = [number for number in cards if scene.seen[number].owner == player(seat)]
            if part == "bottom" or scene.layouts[seat].top[: len(own)] != own:
                put_in_library(scene, seat, own, part)


def tell_layouts(scene: Scene) -> None:
    """Cards that are seen or reordered in a library change their place with no annotation."""
    for seat in scene.seats:
        was, now = scene.layouts[seat], scene.view.layout(seat)
        if was != now:
            unknown = {*was.top, *was.bottom} - {*now.top, *now.bottom}
            put_in_library(scene, seat, sorted(unknown), "library")
            put_in_library(scene, seat, sorted(now.bottom - was.bottom), "bottom")
            put_in_library(scene, seat, now.top if was.top != now.top else [], "top")
