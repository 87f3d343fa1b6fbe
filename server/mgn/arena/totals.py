"""Damage, life and counters. Arena annotates damage, and then again the life or loyalty that it costs."""

from collections import Counter

from mgn.arena.messages import Annotation, writable
from mgn.arena.scene import Scene
from mgn.arena.script import words
from mgn.arena.vocabulary import counter_kind, player
from mgn.game.replay import added


def change_counters(scene: Scene, holder: int | str, kind: str, change: int) -> None:
    """The holder is an object's number, or a player."""
    if isinstance(holder, str):
        seat = int(holder[1:])
        counters = scene.players[seat].counters
        scene.players[seat] = scene.players[seat]._replace(counters=added(counters, {kind: change}))
    else:
        counters = scene.seen[holder].counters
        scene.seen[holder] = scene.seen[holder]._replace(counters=added(counters, {kind: change}))
    change = writable(max(change, -counters.get(kind, 0)))
    if change:
        head = f"add {change} {kind} to" if change > 0 else f"remove {-change} {kind} from"
        if isinstance(holder, str):
            scene.say(f"{head} {holder}")
        else:
            scene.say(head, [scene.mention(holder)], merges=True)


class Totals:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._taken: Counter[tuple[int, str]] = Counter()
        """What this state's `deal` lines have taken already, by instance id or seat, and kind."""

    def _follows(self, kind: str, subject: int) -> bool:
        return any(
            other.kind == kind and subject in other.affected for other in self._scene.frame.annotations
        )

    def tell_damage(self, annotation: Annotation) -> None:
        scene, amount = self._scene, annotation.number("damage")
        cause = scene.cause(annotation.affector)
        for subject in annotation.affected if amount > 0 else ():
            if subject in scene.seats:
                if self._follows("ModifiedLife", subject):
                    self._taken[subject, "life"] += amount
                    outcome = self._change_life(subject, -amount)
                else:
                    outcome = "no-loss"
                scene.say(words(f"deal {amount} to {player(subject)}", cause, outcome))
            elif (number := scene.permanent(subject)) is not None:
                held = scene.seen[number]
                losses = {
                    k: min(amount, held.counters[k]) for k in ("loyalty", "defense") if k in held.counters
                }
                is_spared = bool(losses) and not self._follows("CounterRemoved", subject)
                tail = words(cause, "no-loss" if is_spared else "")
                scene.say(f"deal {amount} to", [scene.mention(number)], tail, merges=True)
                if not is_spared:
                    self._taken.update({(subject, kind): loss for kind, loss in losses.items()})
                    counters = added(held.counters, {kind: -loss for kind, loss in losses.items()})
                    scene.seen[number] = held._replace(counters=counters)

    def _change_life(self, seat: int, change: int) -> str:
        before = self._scene.players[seat]
        life = writable((before.life or 0) + change)
        self._scene.players[seat] = before._replace(life=life)
        return f"= {life}"

    def _beyond_damage(self, subject: int, kind: str, change: int) -> int:
        told = min(self._taken[subject, kind], max(0, -change))
        self._taken[subject, kind] -= told
        return change + told

    def _say_life(self, seat: int, change: int, cause: str) -> None:
        life = self._scene.players[seat].life or 0
        if change := writable(writable(life + change) - life):
            self._scene.say(words(f"{player(seat)} life {change:+}", cause, self._change_life(seat, change)))

    def tell_life(self, annotation: Annotation) -> None:
        for seat in annotation.affected:
            if seat in self._scene.seats:
                change = self._beyond_damage(seat, "life", annotation.number("life"))
                self._say_life(seat, change, self._scene.cause(annotation.affector))

    def tell_counters(self, annotation: Annotation) -> None:
        scene, kind = self._scene, counter_kind(annotation.number("counter_type"))
        amount = annotation.number("transaction_amount")
        for subject in annotation.affected:
            change = (
                amount if annotation.kind == "CounterAdded" else self._beyond_damage(subject, kind, -amount)
            )
            if holder := player(subject) if subject in scene.seats else scene.ledger.now(subject):
                change_counters(scene, holder, kind, change)

    def settle(self) -> None:
        """Arena may net damage against life that is gained with it.

        Life then starts again from Arena's total, so a change that no annotation explains fails the check.
        """
        scene = self._scene
        for (seat, kind), amount in self._taken.items():
            if kind == "life":
                self._say_life(seat, amount, "")
        self._taken.clear()
        for seat, standing in scene.frame.seats.items():
            if seat in scene.players:
                if scene.turn == 0:  # An event's own rules may set the starting totals.
                    self._say_life(seat, standing.life - (scene.players[seat].life or 0), "")
                scene.players[seat] = scene.players[seat]._replace(life=standing.life)
