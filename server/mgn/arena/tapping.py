"""Tapping and untapping. A tap that pays for something joins that line's `tapping`."""

from typing import NamedTuple

from mgn.arena.messages import Annotation
from mgn.arena.scene import Scene, StackEntry
from mgn.arena.script import Line, spell_mentions


class _ManaTap(NamedTuple):
    line: Line
    controller: str | None
    untapped_since: int


class Tapping:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._for_mana: dict[int, _ManaTap] = {}
        """By the permanent's instance id, since a Treasure is gone by the time that its mana is paid."""

    def tell(self, annotation: Annotation) -> None:
        scene, is_tap = self._scene, bool(annotation.number("tapped"))
        for instance in annotation.affected:
            number = scene.permanent(instance)
            if number is None or ("tapped" in scene.seen[number].attributes) == is_tap:
                continue
            controller, since = scene.seen[number].controller, scene.changed_at.get(number, 0)
            self._for_mana.pop(instance, None)
            if not is_tap and scene.step == "untap" and controller == scene.active:
                self._untap_all()
                continue
            payee = scene.entry(annotation.affector)
            if not (is_tap and _pay(payee, number, controller, since)):
                line = scene.say("tap" if is_tap else "untap", [scene.mention(number)], merges=True)
                if is_tap and scene.ahead.parents.get(annotation.affector) == instance:
                    self._for_mana[instance] = _ManaTap(line, controller, since)
            scene.set_tapped(number, is_tap)

    def tell_payment(self, annotation: Annotation) -> None:
        scene = self._scene
        tap = self._for_mana.pop(annotation.affector, None)
        payee = next(filter(None, map(scene.entry, annotation.affected)), None)
        if tap is None or payee is None or payee.line is None:
            return
        number = tap.line.objects[0][0]
        # Mana that was made before the spell is its payment only if nothing happened in between.
        if any(
            line.head not in ("", "tap") for line in scene.script.lines[tap.line.index : payee.line.index]
        ):
            return
        if _pay(payee, number, tap.controller, tap.untapped_since):
            tap.line.head = ""
            scene.changed_at[number] = max(scene.changed_at[number], payee.line.index + 1)

    def _untap_all(self) -> None:
        scene = self._scene
        untapped = {
            scene.permanent(instance)
            for annotation in scene.frame.annotations
            if annotation.kind == "TappedUntappedPermanent" and not annotation.number("tapped")
            for instance in annotation.affected
        }
        tapped = [
            number
            for number, held in scene.seen.items()
            if held.controller == scene.active and "tapped" in held.attributes
        ]
        kept = spell_mentions(scene.mention(number) for number in sorted(tapped) if number not in untapped)
        scene.say(f"{scene.active} untap all", tail=kept and f"except {kept}")
        for number in untapped.intersection(tapped):
            scene.set_tapped(number or 0, False)


def _pay(payee: StackEntry | None, number: int, controller: str | None, untapped_since: int) -> bool:
    """Adds a permanent to a line's `tapping`, if it could be tapped there."""
    if payee is None or payee.line is None or payee.controller != controller:
        return False
    if untapped_since > payee.line.index:
        return False
    payee.line.tapping.append(number)
    return True
