"""Snippets for plays that take several lines, with the ids filled in from the state."""

from collections.abc import Iterator
from typing import NamedTuple

from mgn.game.state import State
from mgn.ide.picks import next_drawn, picked
from mgn.syntax.printer import spell_objects


class Snippet(NamedTuple):
    label: str
    help: str
    body: str


def snippets(state: State, player: str, perspective: str | None) -> Iterator[Snippet]:
    permanents = picked(state, "own-permanent", player)
    untapped = picked(state, "own-untapped", player)
    # The card that was played last is most often the one drawn last.
    land = f"${{1:{max(untapped, default=1)}}}"
    hidden = next_drawn(state, player, 1, state.top.get(player, ()))
    yield Snippet(
        "fetch land",
        "Sacrifice a fetch land, pay 1 life, search and shuffle",
        f"{player} activate #{land} tapping #$1\n{player} life -1\n{player} sacrifice #$1\nresolve ^$1\n"
        f'move #{hidden[0] if hidden else "${3:id}"} "${{2:Forest}}" to battlefield by ^$1\n{player} shuffle$0',
    )
    hand = sorted({*state.zone(player, "hand"), *next_drawn(state, player, 7)})[:7]
    is_seen = perspective in (None, player)
    cards = spell_objects(
        (range(one, one + 1), f'"${n}"' if is_seen else "") for n, one in enumerate(hand, 1)
    )
    yield Snippet(
        "mulligan",
        "Shuffle the hand away, draw seven, keep, and put one on the bottom",
        f"{player} mulligan\n{player} draw {cards}\n{player} keep\nmove #${{8:{max(hand, default=1)}}} to bottom$0",
    )
    walker = next((one for one in permanents if "loyalty" in state.objects[one].counters), 1)
    for sign, cost in (("+", "add ${2:1} loyalty to"), ("-", "remove ${2:1} loyalty from")):
        yield Snippet(
            f"loyalty ability {sign}",
            "Activate a planeswalker's ability, pay its cost and resolve it",
            f'{player} activate #${{1:{walker}}} text="${{3:What it does}}"\n{cost} #$1\nresolve ^$1$0',
        )
