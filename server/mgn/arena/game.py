"""Tells one game, state by state."""

from collections.abc import Callable, Sequence
from functools import partial

from mgn.arena import changes, hidden, moves, stack
from mgn.arena.adoption import adopt_state
from mgn.arena.clocks import Clocks
from mgn.arena.combat import Combat
from mgn.arena.effects import Effects
from mgn.arena.foresight import Foresight
from mgn.arena.ledger import Ledger
from mgn.arena.messages import Annotation, Frame, Result
from mgn.arena.names import Names
from mgn.arena.pregame import Pregame
from mgn.arena.scene import Scene
from mgn.arena.script import words
from mgn.arena.table import Table
from mgn.arena.tapping import Tapping
from mgn.arena.totals import Totals
from mgn.arena.view import View
from mgn.arena.vocabulary import STEPS, player
from mgn.game.rows import keyframe_rows
from mgn.syntax.printer import spell_head

_LOSS_REASONS = {"life": "life", "poison": "poison", "library": "library", "draw": "library"}


class GameTeller:
    def __init__(
        self,
        frames: Sequence[Frame],
        names: Names,
        seats: Sequence[int],
        perspective: int,
        allowance: int | None,
    ) -> None:
        self._frames = frames
        table = Table()
        self._scene = scene = Scene(
            View(table, Ledger(), names, Foresight(frames), seats), perspective, frames[0]
        )
        self._clocks = None if allowance is None else Clocks(table, seats, allowance)
        self._pregame, self._combat, self._effects = Pregame(scene), Combat(scene), Effects(scene)
        self._totals = totals = Totals(scene)
        tapping = Tapping(scene)
        self._tellers: dict[str, Callable[[Annotation], None]] = {
            "PhaseOrStepModified": self._tell_step,
            "ObjectIdChanged": partial(moves.note_new_id, scene),
            "ZoneTransfer": partial(moves.tell_transfer, scene),
            "TokenCreated": partial(moves.tell_token, scene),
            "Shuffle": partial(hidden.tell_shuffle, scene),
            "Scry": partial(hidden.tell_scry, scene),
            "AbilityInstanceCreated": partial(stack.tell_activation, scene),
            "AbilityInstanceDeleted": partial(stack.tell_deleted_ability, scene),
            "ResolutionStart": partial(stack.tell_resolution, scene),
            "TappedUntappedPermanent": tapping.tell,
            "ManaPaid": tapping.tell_payment,
            "DamageDealt": totals.tell_damage,
            "ModifiedLife": totals.tell_life,
            "CounterAdded": totals.tell_counters,
            "CounterRemoved": totals.tell_counters,
        }
        self._priority = 0
        self._arena_turn = 0
        # Times count from the game's start, so without that there are none.
        self.start = None if frames[0].follows_gap else frames[0].time
        self.end = self.start

    def tell(self, result: Result | None) -> list[str]:
        """The lines after the game's tags."""
        for frame in self._frames:
            self._tell_frame(frame)
        self._tell_end(result)
        return list(self._scene.script.spell(keeps_empty_steps=self._clocks is not None))

    def _tell_frame(self, frame: Frame) -> None:
        scene = self._scene
        scene.frame = frame
        was_stale = scene.table.is_stale
        scene.table.apply(frame)
        if self._clocks is not None:
            self._clocks.advance(frame)
        if self.start is not None and self.end is not None:
            self.end = max(self.end, frame.time or 0)
            scene.script.seconds = (self.end - self.start) // 1000
        if frame.follows_gap and (scene.turn is not None or frame is self._frames[0]):
            self._say_gap("the log starts here" if scene.turn is None else "the log skips part of the game")
        if scene.turn is None or (frame.is_full and (frame.follows_gap or was_stale)):
            adopt_state(scene)
            self._effects.update(is_told=False)
            if scene.turn is None and self._is_pregame(frame):
                self._say_keyframe(0, "")
        else:
            self._tell_events(frame)
        if (turn := frame.next_turn) is not None:
            # Arena counts a turn that a player skips; a recording does not.
            passed = turn.number - self._arena_turn if scene.is_uncertain else 1
            self._arena_turn = turn.number
            self._say_keyframe(
                (scene.turn or 0) + passed, player(turn.active if turn.active in scene.seats else 1)
            )
        elif scene.turn and frame.turn is not None:
            self._tell_priority(frame.turn.priority)

    def _tell_priority(self, seat: int) -> None:
        if self._clocks is not None and seat in self._scene.seats and seat != self._priority:
            self._priority = seat
            readings = (f"{clock}={left}" for clock, left in self._clocks.readings().items())
            self._scene.say(words(player(seat), "priority clocks", *readings))

    def _is_pregame(self, frame: Frame) -> bool:
        if frame.next_turn is not None:
            return not self._scene.is_uncertain
        return frame.is_full or any(seat.may_mulligan for seat in frame.seats.values())

    def _say_gap(self, why: str) -> None:
        self._scene.say(f'gap "{why}"')
        self._scene.is_uncertain = True

    def _tell_events(self, frame: Frame) -> None:
        scene = self._scene
        scene.origins.clear()
        if scene.turn == 0:
            self._pregame.tell()
        if frame.things and not any(
            annotation.kind == "PhaseOrStepModified" for annotation in frame.annotations
        ):
            self._combat.tell()
        for annotation in frame.annotations:
            if teller := self._tellers.get(annotation.kind):
                teller(annotation)
        self._totals.settle()
        if not (frame.annotations or frame.zones or frame.next_turn or scene.table.changed):
            return
        instances = changes.changed_instances(scene)
        changes.tell_places(scene, instances)
        hidden.tell_names(scene, instances)
        hidden.tell_reveals(scene)
        hidden.tell_layouts(scene)
        self._effects.update()
        changes.tell_marks(scene, instances)
        changes.tell_players(scene)
        self._combat.tell()
        stack.tell_lost_abilities(scene)
        stack.tell_new_abilities(scene)
        stack.tell_new_targets(scene)

    def _tell_step(self, annotation: Annotation) -> None:
        scene = self._scene
        step = STEPS.get((annotation.number("phase"), annotation.number("step")))
        if scene.turn and step and not (step == "untap" and scene.step in ("end", "cleanup")):
            scene.step = step
            scene.say(f"step {step}")
            if step in ("attackers", "blockers"):
                self._combat.tell()

    def _say_keyframe(self, turn: int, active: str) -> None:
        scene = self._scene
        if scene.is_uncertain:
            adopt_state(scene)
        state = scene.view.state()
        state.effects = self._effects.lasting()
        readings = None if self._clocks is None else self._clocks.readings()
        scene.script.keyframe(
            [spell_head(turn, active, scene.table.is_stale), *keyframe_rows(state, readings)]
        )
        scene.turn, scene.active, scene.step, scene.is_uncertain = turn, active, "", scene.table.is_stale
        scene.ceased.clear()
        for entry in scene.stack:
            entry.line = None
        self._priority = 0

    def _tell_end(self, result: Result | None) -> None:
        scene, info = self._scene, self._frames[-1].info
        if result is None:
            scene.say('note "The log ends before the game does"')
            return
        if info is None or not info.is_over:
            self._say_gap("the log lacks the end of the game")
        teams = {
            seat: scene.table.seats[seat].team if seat in scene.table.seats else seat for seat in scene.seats
        }
        winners = [seat for seat, team in teams.items() if team == result.team]
        for seat in scene.seats if winners else ():
            if seat in winners:
                continue
            if scene.turn == 0:
                self._pregame.withdraw_keep(seat)
            scene.say(words(player(seat), *self._way_of_losing(seat, result.reason)))
        scene.say(words("result", *map(player, winners)) if winners else "result draw")

    def _way_of_losing(self, seat: int, reason: str) -> tuple[str, ...]:
        if reason == "Concede":
            return ("concede",)
        if reason == "Timeout":
            return "lose", "time"
        losses = (one for one in self._scene.table.lasting_on(seat) if one.kind == "LossOfGame")
        cause = " ".join(one.words.get("reason", "") for one in losses).lower()
        return "lose", next((word for hint, word in _LOSS_REASONS.items() if hint in cause), "")
