"""One line of text to one typed line. Parsing never fails: a faulty line becomes `Unreadable`."""

import re
from collections.abc import Callable

from mgn.syntax import limits
from mgn.syntax.event_parser import read_event, read_predicate
from mgn.syntax.lines import (
    BLANK,
    NO_ATTRIBUTES,
    NO_COUNTERS,
    TIME_TOKEN,
    AbilityRef,
    ClocksRow,
    EffectRow,
    Event,
    GameRow,
    Head,
    LifeRow,
    Line,
    LineKind,
    ObjectRef,
    Row,
    Tag,
    Unreadable,
    ZoneRow,
)
from mgn.syntax.memo import Memo
from mgn.syntax.reader import ParseError, Reader
from mgn.syntax.shapes import Shapes
from mgn.syntax.times import Time, parse_elapsed
from mgn.syntax.tokens import SPACES, TOKEN, TOKENS, tokenize
from mgn.syntax.verbs import VERBS
from mgn.syntax.vocabulary import CONTROLLED_ZONES, TAG_SPELLINGS, ZONES

_KINDS: dict[str, LineKind] = {"[": "tag", "|": "row", "keyframe": "head"}


def _read_tag(reader: Reader) -> Tag:
    reader.at = 1
    if reader.tokens[1].kind not in ("word", "player", "effect"):
        reader.fail('a tag\'s name, as in `[Game "1"]`')
    tag = Tag()
    reader.take_as("tag")
    tag.value = reader.take("string", "the tag's value in quotes").value
    reader.skip("]")
    reader.finish()
    return tag


def _read_head(reader: Reader) -> Head:
    reader.take_as("head")
    head = Head()
    word = reader.tokens[1].word
    if word == "pregame":
        reader.take_as("turn")
    elif re.fullmatch("t0*[1-9][0-9]*", word):
        reader.take_as("turn")
        head.turn = int(word[1:])
        head.active = reader.player("the active player, as in `keyframe T3 P1`")
    else:
        reader.fail("`pregame` or a turn such as `T3`", ["pregame"])
    if reader.tokens[reader.at].word == "unsure":
        reader.take_as("gap")
        head.unsure = True
    reader.finish(["unsure"])
    return head


def _read_row(reader: Reader) -> Row:
    reader.take_as("bar")
    token = reader.tokens[1]
    if token.kind == "player":
        player = reader.player()
        word = reader.tokens[2].word
        if word in ZONES:
            return _read_zone_row(reader, player)
        if word != "life":
            reader.fail("`life` or a zone", ["life", *ZONES])
        reader.take_as("keyword")
        life = LifeRow()
        life.player = player
        life.life = reader.integer("the life total")
        life.attributes, life.counters = reader.marks()
        reader.finish()
        return life
    if token.word == "clocks":
        reader.take_as("keyword")
        clocks = ClocksRow()
        clocks.readings = reader.readings()
        reader.finish(["round"])
        return clocks
    if token.word == "game":
        reader.take_as("keyword")
        game = GameRow()
        while reader.at_free_word():
            game.attributes = reader.attribute(game.attributes)
        reader.finish()
        return game
    if token.word != "effect":
        reader.fail("a player, `clocks`, `game` or `effect`", ["clocks", "game", "effect"])
    effect = EffectRow()
    effect.effect = Event()
    read_predicate(reader, effect.effect, VERBS["effect"])
    reader.roles[1] = "keyword"
    return effect


def _read_zone_row(reader: Reader, player: str) -> ZoneRow:
    zone = reader.take_as("zone").word
    tokens, at = reader.tokens, 3
    items: list[ObjectRef | AbilityRef] = []
    item: ObjectRef | AbilityRef
    size = 0
    while (token := tokens[at]).kind != "end":
        following = tokens[at + 1]
        if token.kind == "object":
            size += len(token.value)
            if following.kind == "string":
                item = ObjectRef(at, token.value, following.value, NO_ATTRIBUTES, NO_COUNTERS)
                at += 1
                following = tokens[at + 1]
            else:
                item = ObjectRef(at, token.value, None, NO_ATTRIBUTES, NO_COUNTERS)
        elif token.kind == "ability" and zone == "stack":
            item = AbilityRef(at, token.value[0], token.value[1], NO_ATTRIBUTES, NO_COUNTERS)
        else:
            reader.at = at
            reader.fail_for_refs(VERBS["stack" if zone == "stack" else "reveal"].operands[0])
        at += 1
        if following.word:
            reader.at = at
            item.attributes, item.counters = reader.marks()
            at = reader.at
            if zone not in CONTROLLED_ZONES and item.attributes.get("owner", player) != player:
                raise ParseError(f"A card in the {zone} stands in its owner's row, without `owner`", item.at)
        items.append(item)
    row = ZoneRow()
    row.player, row.zone, row.items, row.size = player, zone, items, size
    return row


_READERS: dict[LineKind, Callable[[Reader], Line]] = {
    "tag": _read_tag,
    "row": _read_row,
    "head": _read_head,
    "event": read_event,
}


def read_tokens(reader: Reader, timed: bool) -> Line:
    """Reads a line's tokens, or those after its time. The reader keeps the roles that it found."""
    first = reader.tokens[0]
    if first.kind == "end" and not timed:
        return BLANK
    kind = "event" if timed else _KINDS.get(first.word, "event")
    try:
        line = _READERS[kind](reader)
    except ParseError as error:
        for at, token in enumerate(reader.tokens):
            if token.kind == "limit":
                return Unreadable(kind, "limit", token.value, at)
        unreadable = Unreadable(kind, "syntax", error.message, error.at)
        unreadable.suggestion = error.suggestion
        return unreadable
    if reader.players:
        line.players = reader.players
    if reader.unknown_attributes:
        line.unknown_attributes = reader.unknown_attributes
    return line


def _tag_name(text: str) -> str:
    written = TOKEN.findall(text[:200])[1:2]
    return TAG_SPELLINGS.get(written[0].lower(), written[0]) if written else ""


def _is_too_long(text: str) -> bool:
    return len(text.rstrip("\r\n")) > limits.LINE_CHARACTERS


def _parse_untimed(text: str) -> Line:
    return read_tokens(Reader(tokenize(text)), False)


_SHAPES = Shapes(_parse_untimed)


def _parse_whole(text: str) -> tuple[Time | str | None, Line]:
    line: Line
    if len(text) > limits.LINE_CHARACTERS and _is_too_long(text):
        kind = _KINDS.get(tokenize(text[:200])[0].word, "event")
        line = Unreadable(kind, "limit", f"A line holds at most {limits.LINE_CHARACTERS:,} characters", None)
    elif text[:1] == "|":
        return None, _SHAPES.zone_row(text) or _parse_untimed(text)
    elif "0" <= text.lstrip(SPACES) < ":" and (first := TOKEN.search(text)):
        stamp = TOKENS[first[0]]
        if stamp.kind == "limit":
            return None, Unreadable("event", "limit", stamp.value, TIME_TOKEN)
        return _TIMES[first[0]] or first[0], _AFTER_TIME[text[first.end() :]]
    else:
        line = _SHAPES.event(text) or _parse_untimed(text)
    if type(line) is Tag:
        line.name = _tag_name(text)
    elif type(line) is Unreadable and line.kind == "tag":
        line.tag_name = _tag_name(text)
    return None, line


def _parse_after_time(text: str) -> Line:
    return _SHAPES.event(text) or read_tokens(Reader(tokenize(text)), True)


_TIMES: Memo[str, Time | None] = Memo(parse_elapsed, len, 30_000)
_AFTER_TIME: Memo[str, Line] = Memo(_parse_after_time, len, 150_000)
_WHOLE: Memo[str, tuple[Time | str | None, Line]] = Memo(_parse_whole, len, 250_000)


def parse_line(text: str) -> tuple[Time | str | None, Line]:
    """A line's time (as text if it is malformed) and its typed form. The text may keep its line end."""
    # Times make equal events look different, so the two halves are cached apart.
    if "0" <= text < ":" and len(text) <= limits.LINE_CHARACTERS:
        first, _, rest = text.partition(" ")
        if (time := _TIMES[first]) is not None:
            return time, _AFTER_TIME[rest]
    return _WHOLE[text]
