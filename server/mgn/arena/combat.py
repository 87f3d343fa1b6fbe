"""Attacks and blocks, which only the state shows."""

from mgn.arena.scene import Scene
from mgn.arena.vocabulary import player


class Combat:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._attacks: dict[int, int] = {}
        self._blocks: dict[int, tuple[int, ...]] = {}

    def tell(self) -> None:
        """Tells what is not told yet, of the permanents that are there by now."""
        scene = self._scene
        attacks: dict[tuple[str, bool], list[int]] = {}
        blocks: dict[str, list[int]] = {}
        for instance, thing in scene.frame.things.items():
            if (number := scene.permanent(instance)) is None:
                continue
            held = scene.seen[number]
            if thing.attacks and thing.attacks != self._attacks.get(instance):
                taps = thing.is_tapped and "tapped" not in held.attributes
                if defender := self._spell(thing.attacks):
                    attacks.setdefault((f"{held.controller} attack {defender} with", taps), []).append(number)
            for attacker in thing.blocks:
                if attacker not in self._blocks.get(instance, ()) and (blocked := scene.permanent(attacker)):
                    blocks.setdefault(f"{held.controller} block {scene.spell(blocked)} with", []).append(
                        number
                    )
            self._attacks[instance], self._blocks[instance] = thing.attacks, thing.blocks
        for (head, taps), attackers in attacks.items():
            for number in sorted(attackers):
                scene.say(head, [scene.mention(number)], "" if taps else "no-tap", merges=True)
                if taps:
                    scene.set_tapped(number, True)
        for head, blockers in blocks.items():
            for number in sorted(blockers):
                scene.say(head, [scene.mention(number)], merges=True)

    def _spell(self, defender: int) -> str | None:
        if defender in self._scene.seats:
            return player(defender)
        number = self._scene.permanent(defender)
        return None if number is None else self._scene.spell(number)
