"""The code actions for a place: fixes for its diagnostics, and the authoring commands."""

from collections.abc import Iterator, Sequence

from mgn.ide.data import Action
from mgn.ide.fixes import fixes_for
from mgn.ide.refresh import can_refresh, has_problem, refresh
from mgn.ide.turns import next_turn, start_game
from mgn.recording.diagnostic import Diagnostic
from mgn.recording.document import Document
from mgn.recording.outline import game_blocks

_MOST_DIAGNOSTICS = 8
_REFRESHED = ("keyframe-mismatch", "keyframe-empty", "life-mismatch")


def quick_fixes(document: Document, diagnostics: Sequence[Diagnostic]) -> Iterator[tuple[Action, Diagnostic]]:
    """Several diagnostics may share a fix, such as rewriting their keyframe; it is offered once."""
    offered: set[object] = set()
    for found in diagnostics[:_MOST_DIAGNOSTICS]:
        for action in fixes_for(document, found):
            if isinstance(action.edits, list):
                key: object = tuple(action.edits)
            else:
                is_own = found.difference is not None and "keyframe" not in action.title
                key = action.title, found[:3] if is_own else document.starts.index_at(found.line)
            if key not in offered:
                offered.add(key)
                yield action, found


def _refreshes(document: Document, line: int) -> Iterator[Action]:
    kind, index, blocks = "refactor.mgn.refresh", document.starts.index_at(line), document.blocks
    later = range(index, game_blocks(document, line).stop)
    stale = next((i for i in later if has_problem(blocks[i], *_REFRESHED)), None)
    if stale is None or (blocks[stale].kind == "keyframe" and not can_refresh(document, stale)):
        return
    if any(blocks[i].has_gap and (i > index or blocks[i].kind == "events") for i in range(index, stale)):
        return
    yield Action("Refresh keyframes from here", lambda: refresh(document, line).edits, kind)
    if (
        stale == index
        and blocks[index].is_fresh
        and any(has_problem(blocks[i], *_REFRESHED) for i in later[1:])
    ):
        title = "Keep this keyframe, and refresh those after it"
        yield Action(title, lambda: refresh(document, line, keep_own=True).edits, kind)


def authoring_actions(document: Document, line: int) -> Iterator[Action]:
    if document.block_at(line).kind != "skipped":
        yield from _refreshes(document, line)
        yield from next_turn(document, line)
        yield from start_game(document, line)
