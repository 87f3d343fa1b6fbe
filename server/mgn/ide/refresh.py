"""Carrying the replay into keyframes: filling the empty ones, and refreshing the written ones."""

from collections.abc import Iterator
from typing import NamedTuple

from mgn.checks.blocks import check_block
from mgn.checks.events import check_events
from mgn.checks.run import Block, Run
from mgn.game.difference import differences
from mgn.ide.data import Edit
from mgn.ide.keyframe_text import filling, is_writable, rewriting_rows
from mgn.recording.document import Document
from mgn.recording.outline import game_blocks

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
    """Rewrites the game's keyframes from a line on.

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
        stop = (
            _replay_turn(run, document.end_of(index))
            if block.kind == "events"
            else _obstacle(document, index, run)
        )
        if stop is not None:
            return Refresh(
                edits, keyframes, stop if index + 1 < blocks.stop or block.kind != "events" else None
            )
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


def _replay_turn(run: Run, end: int) -> int | None:
    """Returns the line of the first gap or unreadable line."""
    run.block = Block("events", run.block.entry)
    for line in range(run.start, end):
        run.problems.clear()
        check_events(run, line, line + 1)
        if run.replay.state.uncertain or any(problem.code in UNREADABLE for problem in run.problems):
            return line
    return None
