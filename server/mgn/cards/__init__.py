"""Optional card data: names, rules text and Arena's ids, indexed from a file that the user has."""

from mgn.cards.index import CardIndex
from mgn.cards.model import ArenaCard, Card, CardDataError, placeholder_name
from mgn.cards.store import install_cards, open_cards

__all__ = [
    "ArenaCard",
    "Card",
    "CardDataError",
    "CardIndex",
    "install_cards",
    "open_cards",
    "placeholder_name",
]
