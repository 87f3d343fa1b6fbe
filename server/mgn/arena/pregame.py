"""Opening hands, mulligans and keeps. Arena annotates none of them."""

from mgn.arena import hidden, moves
from mgn.arena.scene import Scene
from mgn.arena.script import Line
from mgn.arena.view import Place
from mgn.arena.vocabulary import player
from mgn.game.state import GameObject


class Pregame:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._deciding: set[int] = set()
        self._keeps: dict[int, Line] = {}

    def tell(self) -> None:
        scene = self._scene
        for seat in scene.seats:
            self._tell_hand(seat)
        for seat in scene.seats:
            is_over = scene.frame.next_turn is not None
            if not is_over and seat in scene.table.seats and scene.table.seats[seat].may_mulligan:
                self._deciding.add(seat)
            elif seat not in self._keeps and (is_over or seat in self._deciding):
                # A choice to mulligan looks the same until the new hand comes, which withdraws this line.
                self._keeps[seat] = scene.say(f"{player(seat)} keep")

    def _tell_hand(self, seat: int) -> None:
        scene, ledger = self._scene, self._scene.ledger
        instances = sorted(scene.table.ids_in("Hand", seat))
        hand = scene.cards_in("hand", player(seat))
        annotated = {one for annotation in scene.frame.annotations for one in annotation.affected}
        if hand and instances and not any(ledger.ever(one) or one in annotated for one in instances):
            if (keep := self._keeps.pop(seat, None)) is not None:
                keep.head = ""
            self._deciding.discard(seat)
            scene.say(f"{player(seat)} mulligan")
            for number in hand:
                attributes = scene.seen[number].attributes
                scene.seen[number] = GameObject("library", player(seat), attributes=attributes)
            hidden.forget_library(scene, seat)
            fresh = [*instances, *scene.table.ids_in("Library", seat)]
            hidden.renumber(scene, scene.cards_in("library", player(seat)), fresh)
        for instance in instances:
            if (card := ledger.now(instance)) is not None and scene.seen[card].zone == "library":
                name = scene.names.of(scene.table.things.get(instance))
                moves.move(scene, card, instance, Place("hand", seat), "Draw", name)

    def withdraw_keep(self, seat: int) -> None:
        """A player who leaves during the mulligans has not kept."""
        if (keep := self._keeps.get(seat)) is not None:
            keep.head = ""
