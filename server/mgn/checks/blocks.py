"""Checks a recording one block at a time."""

from operator import attrgetter

from mgn.checks.events import check_events
from mgn.checks.headers import check_game, check_match
from mgn.checks.keyframes import check_keyframe
from mgn.checks.run import Block, BlockKind, Run, tag_name

_BY_LINE = attrgetter("line")


def _next_kind(run: Run) -> BlockKind:
    line = run.read(run.start)
    if run.needs == "play" and line.kind != "tag":
        return "keyframe" if run.opens_keyframe(run.start, line) else "events"
    name = tag_name(line)
    if run.needs == "match" or name == "MGN":
        return "match"
    return "game" if run.needs == "game" or name == "Game" else "events"


def check_block(run: Run) -> Block:
    """Checks the block at `run.start`, and moves the run to the next. A missing header is an empty block."""
    kind = _next_kind(run)
    block = run.block = Block(kind, run.carry())
    if kind == "events":
        run.in_ignored_keyframe = False
        end = check_events(run, run.start, len(run.lines))
    elif kind == "keyframe":
        end = check_keyframe(run)
    else:
        end = check_match(run) if kind == "match" else check_game(run)
    if run.problems:
        block.problems = sorted(run.problems, key=_BY_LINE)
        run.problems.clear()
    run.start = end
    return block
