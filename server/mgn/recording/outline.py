"""A document's blocks as matches, games and turns. Lines count from 0, and `stop` is the line after."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from mgn.checks.run import Block, BlockKind
from mgn.recording.document import Document
from mgn.syntax.printer import spell_turn
from mgn.syntax.vocabulary import PLAYERS


@dataclass(slots=True)
class TurnOutline:
    number: int
    """0 for the pregame."""
    active: str | None
    line: int
    """Of the keyframe's head."""
    keyframe_stop: int
    stop: int

    @property
    def title(self) -> str:
        return f"{spell_turn(self.number)} {self.active or ''}".rstrip()


@dataclass(slots=True)
class GameOutline:
    tags: dict[str, str]
    line: int
    stop: int
    turns: list[TurnOutline] = field(default_factory=list)

    @property
    def title(self) -> str:
        return f"Game {self.tags.get('Game', '')}".rstrip()


@dataclass(slots=True)
class MatchOutline:
    tags: dict[str, str]
    line: int
    stop: int
    games: list[GameOutline] = field(default_factory=list)

    @property
    def title(self) -> str:
        return match_title(self.tags)


def tag_values(block: Block) -> dict[str, str]:
    return {name: value for name, (_, value) in (block.tags or {}).items() if value is not None}


def player_names(tags: Mapping[str, str]) -> dict[str, str]:
    return {player: tags[player] for player in PLAYERS if player in tags}


def match_title(tags: Mapping[str, str]) -> str:
    return " vs ".join(name.strip() or player for player, name in player_names(tags).items()) or "Match"


def outline(document: Document, first: int = 0, stop: int | None = None) -> list[MatchOutline]:
    """The matches among the blocks from `first`, which opens a match, up to `stop`."""
    return list(each_match(document, first, stop))


def each_match(document: Document, first: int = 0, stop: int | None = None) -> Iterator[MatchOutline]:
    match: MatchOutline | None = None
    starts = [*document.starts.all(), len(document.lines)]
    for index, block in enumerate(document.blocks[first:stop], first):
        start, end = starts[index], starts[index + 1]
        if block.kind == "skipped" or (
            block.kind == "match" and not block.tags and end == len(document.lines)
        ):
            continue
        if block.kind == "match":
            if match is not None:
                yield match
            opening = min((offset for offset, _ in (block.tags or {}).values()), default=0)
            match = MatchOutline(tag_values(block), start + opening, end)
            continue
        assert match is not None
        games = match.games
        if block.kind == "game":
            games.append(GameOutline(tag_values(block), start, end))
        elif block.kind == "keyframe":
            games[-1].turns.append(TurnOutline(block.turn, block.active, start, end, end))
        elif games[-1].turns:
            games[-1].turns[-1].stop = end
        match.stop = games[-1].stop = end
    if match is not None:
        yield match


def enclosing(document: Document, line: int, kind: BlockKind) -> int | None:
    """The nearest block of a kind at or before a line, within its game or match."""
    if kind == "match":
        return document.match_block(line)
    for index in range(document.starts.index_at(line), -1, -1):
        if document.blocks[index].kind == kind:
            return index
        if document.blocks[index].kind not in ("keyframe", "events"):
            break
    return None


def game_blocks(document: Document, line: int) -> range:
    """The blocks of the game that holds a line; none outside a game."""
    first = enclosing(document, line, "game")
    if first is None:
        return range(0)
    stop = first + 1
    while stop < len(document.blocks) and document.blocks[stop].kind in ("keyframe", "events"):
        stop += 1
    return range(first, stop)


def game_lines(document: Document, line: int) -> range:
    blocks = game_blocks(document, line)
    return range(document.starts[blocks[0]], document.end_of(blocks[-1])) if blocks else range(0)


def match_tags(document: Document, line: int) -> dict[str, str]:
    index = enclosing(document, line, "match")
    return {} if index is None else tag_values(document.blocks[index])
