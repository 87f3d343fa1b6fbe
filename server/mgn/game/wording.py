"""Things of the game in a player's words, for messages."""

from collections.abc import Sequence

from mgn.game.state import Ability, GameObject, State
from mgn.syntax.printer import spell_objects
from mgn.syntax.spelling import quote, shortened

_PLACES = {
    "top": "on top of {}'s library",
    "bottom": "at the bottom of {}'s library",
    "battlefield": "on the battlefield",
    "stack": "on the stack",
    "exile": "in exile",
    "command": "in the command zone",
}


def label(object_id: int, held: GameObject | None) -> str:
    return (
        f"#{object_id}"
        if held is None or held.name is None
        else f"#{object_id} {quote(shortened(held.name))}"
    )


def place(zone: str, owner: str) -> str:
    return _PLACES.get(zone, f"in {{}}'s {zone}").format(owner)


def stack_label(state: State, entry: int | Ability) -> str:
    if isinstance(entry, int):
        return label(entry, state.objects.get(entry))
    if entry.source is None:
        return f"an ability of {entry.controller}"
    name = "" if entry.source_name is None else f" {quote(shortened(entry.source_name))}"
    return f"an ability of #{entry.source}{name}"


def listing(labels: Sequence[str], most: int = 6) -> str:
    rest = f" and {len(labels) - most:,} more" if len(labels) > most else ""
    return ", ".join(labels[:most]) + rest


def id_list(ids: Sequence[int]) -> str:
    return shortened(spell_objects((range(one, one + 1), "") for one in ids))


def spell_objects_of(state: State, ids: Sequence[int]) -> str:
    """Operands for an event, with the names that are known, so that it can be proofread."""
    names = ((one, state.objects[one].name if one in state.objects else None) for one in ids)
    return spell_objects((range(one, one + 1), "" if name is None else quote(name)) for one, name in names)
