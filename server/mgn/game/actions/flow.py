"""Verbs that tell how the game goes, and change no object."""

from mgn.game.actions.table import does
from mgn.game.replay import Replay
from mgn.syntax.lines import Event, PlayerRef


@does("keep", "concede", "lose", "note", "extend")
def _nothing(replay: Replay, event: Event) -> None:
    """These are for the reader, or for the clock checks."""


@does("step")
def _step(replay: Replay, event: Event) -> None:
    state = replay.state
    state.step = event.word
    if state.attacks and event.word not in ("attackers", "blockers", "first-strike", "damage", "end-combat"):
        state.attacks, state.blocks = {}, {}


@does("priority")
def _priority(replay: Replay, event: Event) -> None:
    replay.state.priority = event.player


@does("gap")
def _gap(replay: Replay, event: Event) -> None:
    replay.state.uncertain = True


@does("result")
def _result(replay: Replay, event: Event) -> None:
    replay.state.winners = tuple(ref.player for ref in event.refs if type(ref) is PlayerRef)
