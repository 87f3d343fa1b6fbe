"""What a status bar shows for the cursor's line."""

from typing import NamedTuple

from mgn.recording.document import Document, Status
from mgn.recording.outline import match_tags, player_names
from mgn.syntax.printer import spell_turn
from mgn.syntax.spelling import printable, shortened


class Standing(NamedTuple):
    player: str
    name: str
    life: int | None


class CursorStatus(NamedTuple):
    status: Status
    turn: str | None
    active: str | None
    step: str | None
    uncertain: bool
    players: list[Standing]


def status_at(document: Document, line: int) -> CursorStatus:
    state, names = document.state_after(line), player_names(match_tags(document, line))
    players = [
        Standing(player, shortened(printable(names.get(player, ""))), standing.life)
        for player, standing in sorted(state.players.items())
    ]
    turn = None if state.turn is None else spell_turn(state.turn)
    return CursorStatus(document.status, turn, state.active, state.step, state.uncertain, players)
