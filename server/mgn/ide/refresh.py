"""Carrying the replay into keyframes: filling the empty ones, and refreshing the written ones."""

from collections.abc import Iterator
from typing import NamedTuple

from mgn.checks.blocks import check_block
from mgn.checks.events import check_events
from mgn.checks.run import Block, Run
from mgn.game.difference import differences
from mgn.game.replay import Replay
from mgn.ide.data import Edit
from mgn.ide.edits import replacing
from mgn.ide.keyframe_text import filling, is_writable, rewriting_rows
from mgn.recording.document import Document
from mgn.recording.outline import game_blocks
from mgn.syntax.lines import Event, PlayerRef
from mgn.syntax.spans import columns

UNREADABLE = ("syntax", "limit", "unknown-player")


class Refresh(NamedTuple):
    edits: list[Edit]
    keyframes: int
    stopped_at: int | None = None
    """The line of the gap or unreadable line, if it did not reach the game's end."""


def has_problem(block: Block, *codes: str) -> bool:
    return any(problem.code in codes for problem in block.problems)


def slip_before(document: Document, index: int) -> int | None:
    """A faulty line that acts as a gap between the last written keyframe and the end of a block.

    After it the replay lacks an event that the author did write, so its state must not be saved.
    """
    for earlier in range(index, -1, -1):
        if (line := _slip_in(document.blocks[earlier])) is not None:
            return document.starts[earlier] + line
        if document.blocks[earlier].is_fresh:
            break
    return None


def _slip_in(block: Block) -> int | None:
    codes = UNREADABLE if block.is_fresh else (*UNREADABLE, "keyframe-missing")
    return next((problem.line for problem in block.problems if problem.code in codes), None)


def fill_edits(document: Document, blocks: range) -> Iterator[list[Edit]]:
    """For each empty keyframe that can be filled for good, among blocks that start with a header."""
    run = None
    is_sound = True
    for index in blocks:
        block = document.blocks[index]
        if block.is_fresh:
            run, is_sound = None, _slip_in(block) is None
            continue
        is_sound = is_sound and _slip_in(block) is None
        if block.kind == "keyframe":
            run = run or document.run_from(index)
            is_sound = is_sound and run.turn is not None
            if is_sound and is_writable(run.replay.state, run.match):
                yield filling(document, index, run.replay.state)
        if run is not None:
            check_block(run)


def _obstacle(document: Document, index: int, run: Run) -> int | None:
    """The line that keeps a keyframe from being worked out from the replay."""
    block, start = document.blocks[index], document.starts[index]
    for problem in block.problems:
        if problem.code in UNREADABLE:
            return start + problem.line
    is_in_sequence = run.turn is not None and block.turn <= run.turn + 1
    is_known = not run.replay.state.uncertain and is_writable(run.replay.state, run.match)
    return None if is_in_sequence and is_known and not block.has_gap else start


def can_refresh(document: Document, index: int) -> bool:
    return _obstacle(document, index, document.run_from(index)) is None


def refresh(document: Document, line: int, keep_own: bool = False) -> Refresh:
    """Rewrites the game's keyframes and stated life totals from a line on.

    A keyframe that holds the line is the first to be rewritten, unless it is kept as the source: on request,
    or because no replay leads to it.
    """
    blocks = game_blocks(document, line)
    first = max(document.starts.index_at(line), blocks.start + 1)
    if first >= blocks.stop:
        return Refresh([], 0)
    if document.blocks[first].kind == "events" and document.blocks[first].entry.turn is None:
        first += 1
    if first < blocks.stop and document.blocks[first].kind == "keyframe":
        first += document.blocks[first].is_fresh and (keep_own or not can_refresh(document, first))
    if first >= blocks.stop:
        return Refresh([], 0)
    run = document.run_from(first)
    edits: list[Edit] = []
    keyframes = 0
    for index in range(first, blocks.stop):
        block, run.start = document.blocks[index], document.starts[index]
        if block.kind == "events":
            stop = _replay_turn(run, document.end_of(index), line, edits)
        else:
            stop = _obstacle(document, index, run)
        if stop is not None:
            is_at_end = block.kind == "events" and index + 1 == blocks.stop
            return Refresh(edits, keyframes, None if is_at_end else stop)
        if block.kind == "keyframe":
            run.replay.pass_keyframe()
            run.turn, state = block.turn, run.replay.state
            if not block.is_fresh:
                new = filling(document, index, state)
            elif block.problems or differences(state, document.state_after(run.start)):
                new = rewriting_rows(document, index, state)
            else:
                new = []
            edits += new
            keyframes += bool(new)
    return Refresh(edits, keyframes)


def life_after(replay: Replay, event: Event) -> tuple[str, int | None]:
    """Whose total an event's `= LIFE` states, and what the event really makes it."""
    player = next((ref.player for ref in event.recipients if type(ref) is PlayerRef), event.player or "")
    change = event.number if event.verb == "life" else 0 if event.no_loss else -event.number
    life = replay.player(player).life
    return player, None if life is None else life + change


def _replay_turn(run: Run, end: int, refreshed_from: int, edits: list[Edit]) -> int | None:
    """Returns the line of the first gap or unreadable line.

    A stated total would put the old life back and end the correction there, so it is refreshed too.
    """
    run.block = Block("events", run.block.entry)
    state = run.replay.state
    for line in range(run.start, end):
        event = run.read(line)
        is_stated = type(event) is Event and event.total is not None and line >= refreshed_from
        player, life = life_after(run.replay, event) if is_stated and type(event) is Event else ("", None)
        run.problems.clear()
        check_events(run, line, line + 1)
        for problem in run.problems:
            if problem.code == "life-mismatch" and life is not None:
                state.players[player] = state.players[player]._replace(life=life)
                edits.append(replacing(line, *columns(run.lines[line], problem.first), str(life)))
        if state.uncertain or any(problem.code in UNREADABLE for problem in run.problems):
            return line
    return None
