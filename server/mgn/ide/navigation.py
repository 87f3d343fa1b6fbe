"""Go to keyframe, and moving between turns."""

from typing import NamedTuple

from mgn.ide.data import Place
from mgn.ide.objects import Identity, identity_at, is_created, mentions, place_in_keyframe
from mgn.recording.document import Document
from mgn.recording.outline import enclosing, game_blocks
from mgn.syntax.spans import columns


def _head(document: Document, index: int) -> Place:
    line = document.starts[index]
    return Place(line, *columns(document.lines[line], None))


def definition(document: Document, line: int, column: int) -> Place | None:
    """The keyframe that opens an event's turn, or the one before a keyframe; for an object, its place there."""
    index = document.starts.index_at(line)
    if document.blocks[index].kind not in ("keyframe", "events"):
        return None
    last_line = line if document.blocks[index].kind == "events" else document.starts[index] - 1
    pointed = identity_at(document.lines[line], column)
    if pointed and (origin := _origin(document, last_line, pointed[0])):
        return origin
    keyframe = enclosing(document, last_line, "keyframe") if last_line >= 0 else None
    return None if keyframe is None else _head(document, keyframe)


def _origin(document: Document, last_line: int, identity: Identity) -> Place | None:
    """Looks back through empty keyframes, which list nothing."""
    for index in range(document.starts.index_at(last_line), -1, -1):
        block = document.blocks[index]
        if block.kind == "events":
            for line in range(min(last_line, document.end_of(index) - 1), document.starts[index] - 1, -1):
                text = document.lines[line]
                for span in (
                    mentions(text, identity) if "create" in (low := text.lower()) or "effect" in low else ()
                ):
                    if is_created(text, span):
                        return Place(line, span.start, span.end)
        elif block.kind != "keyframe":
            break
        elif block.is_fresh:
            return place_in_keyframe(document, index, identity)
    return None


def neighbouring_keyframe(document: Document, line: int, count: int) -> Place | None:
    """The head that is `count` heads below a line, or above it if negative; the last one there is, if fewer."""
    step = 1 if count > 0 else -1
    found = None
    for index in range(document.starts.index_at(line), len(document.blocks) if step > 0 else -1, step):
        if count and document.blocks[index].kind == "keyframe" and (document.starts[index] - line) * step > 0:
            found, count = index, count - step
            if not count:
                break
    return None if found is None else _head(document, found)


class TurnStart(NamedTuple):
    number: int
    active: str | None
    line: int


def turns_of_game(document: Document, line: int) -> list[TurnStart]:
    """Of the game at a line; from a match's tags, of its first game."""
    index = document.starts.index_at(line)
    if document.blocks[index].kind == "match" and index + 1 < len(document.blocks):
        line = document.starts[index + 1]
    return [
        TurnStart(block.turn, block.active, document.starts[index])
        for index in game_blocks(document, line)
        if (block := document.blocks[index]).kind == "keyframe"
    ]
