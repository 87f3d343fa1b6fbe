"""What every source of card data is read into."""

from typing import NamedTuple

_PLACEHOLDER = "Arena card "


class CardDataError(Exception):
    """Card data that cannot be used. The message is one line that names the file and the cause."""


class Card(NamedTuple):
    """A card or one of its faces. What the source lacks is empty."""

    name: str
    cost: str = ""
    type_line: str = ""
    text: str = ""
    power_toughness: str = ""


class ArenaCard(NamedTuple):
    """What one of Arena's card ids stands for."""

    id: int
    name: str
    """The card's name in a recording: its front face, or `A // B`."""
    face: str = ""
    """The face that the id stands for, where that is not the name."""
    back: str = ""
    """The card's other face, from a source that gives that face no id of its own."""


class AbilityText(NamedTuple):
    """One of Arena's ability ids. `CARDNAME` in the text stands for the ability's source."""

    id: int
    text: str


Entry = Card | ArenaCard | AbilityText


def placeholder_name(arena_id: int) -> str:
    return f"{_PLACEHOLDER}{arena_id}"


def is_placeholder(name: str) -> bool:
    return name.startswith(_PLACEHOLDER) and name[len(_PLACEHOLDER) :].isdigit()
