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


def quick_fixes(document: Document, diagnostics: Sequence[Diagnostic]) -> Iterator[tuple[Action, Diagnostic]]:
    """Several diagnostics may share a fix, such as rewriting their keyframe; it is offered once."""
    offered: set[tuple[str, int]] = set()
    for found in diagnostics[:_MOST_DIAGNOSTICS]:
        for action in fixes_for(document, found):
            is_shared = found.difference is not None and "keyframe" in action.title
            key = action.title, document.starts.index_at(found.line) if is_shared else id(found)
            if key not in offered:
                offered.add(key)
                yield action, found


def _refreshes(document: Document, line: int) -> Iterator[Action]:
    kind, index, blocks = "refactor.mgn.refresh", document.starts.index_at(line), document.blocks
    later = range(index, game_blocks(document, line).stop)
    stale = next((i for i in later if has_problem(blocks[i], "keyframe-mismatch", "keyframe-empty")), None)
    if stale is None or not can_refresh(document, stale):
        return
    if any(blocks[i].has_gap and (i > index or blocks[i].kind == "events") for i in range(index, stale)):
        return
    yield Action("Refresh keyframes from here", lambda: refresh(document, line).edits, kind)
    if (
        stale == index
        and blocks[index].is_fresh
        and any(has_problem(blocks[i], "keyframe-mismatch") for i in later[1:])
    ):
        yield Action(
            "Keep this keyframe, and refresh those after it",
            lambda: refresh(document, line, True).edits,
            kind,
        )


def authoring_actions(document: Document, line: int) -> Iterator[Action]:
    if document.block_at(line).kind != "skipped":
        yield from _refreshes(document, line)
        yield from next_turn(document, line)
        yield from start_game(document, line)
