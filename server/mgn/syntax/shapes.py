"""Most new lines differ from an earlier one only in their ids and names, so they need not be parsed again.

A line's shape is what is left without those. The parser reads one line of each shape, and the others are
copies of it with their own objects put in. This knows no grammar: where in doubt it leaves the line to the
parser, and a test holds the two to the same results.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from mgn.syntax import limits
from mgn.syntax.lines import (
    NO_ATTRIBUTES,
    NO_COUNTERS,
    Attributes,
    Counters,
    Event,
    Line,
    ObjectRef,
    Ref,
    ZoneRow,
)
from mgn.syntax.memo import Memo
from mgn.syntax.tokens import TOKENS, tokenize

_ID = f"[0-9]{{1,{limits.NUMBER_DIGITS}}}+"
# Splits a line into: text, (ids, the space before a name, name, text)...
_split = re.compile(rf'#(?<=[ ,]#)({_ID}(?:\.\.#{_ID})?+)(?:( )"([^"\\\r\n]*+)")?(?![^ ,\r\n])').split


def _read_ids(text: str) -> range | None:
    if "." not in text:
        return range(number := int(text), number + 1)
    token = TOKENS[f"#{text}"]
    return token.value if token.kind == "object" else None


_IDS: Memo[str, Any] = Memo(_read_ids, len, 50_000)


class _EventShape(NamedTuple):
    fields: dict[str, Any]
    lists: list[tuple[str, list[tuple[Ref, int]]]]
    """Each list of operands that holds objects: the model's, each with its place in a split line or else 0."""


class _ItemShape(NamedTuple):
    attributes: Attributes
    counters: Counters
    tokens: int
    players: int


class Shapes:
    def __init__(self, parse: Callable[[str], Line]) -> None:
        self._parse = parse
        self._events: Memo[tuple[str | None, ...], _EventShape | None] = Memo(self._learn_event, len, 30_000)
        self._row_starts: Memo[str, ZoneRow | None] = Memo(self._learn_row_start, len, 10_000)
        self._items: Memo[str, _ItemShape | None] = Memo(self._learn_item, len, 100_000)

    def _learn_event(self, key: tuple[str | None, ...]) -> _EventShape | None:
        count = len(key) // 2
        names = ("", ' "name"')
        objects = (f"#{4 * n + 1}{names[bool(key[count + 1 + n])]}{key[n + 1]}" for n in range(count))
        model = self._parse(f"{key[0]}{''.join(objects)}")
        if type(model) is not Event:
            return None
        # The model's ids are the places in a split line. Any other outcome means that one stood in a string.
        found = [(ref.ids, ref.name) for ref in model.all_refs() if type(ref) is ObjectRef]
        if found != [(range(4 * n + 1, 4 * n + 2), key[count + 1 + n] and "name") for n in range(count)]:
            return None
        lists = [
            (field, [(ref, ref.ids[0] if type(ref) is ObjectRef else 0) for ref in refs])
            for field, refs in vars(model).items()
            if type(refs) is list and any(type(ref) is ObjectRef for ref in refs)
        ]
        return _EventShape(vars(model), lists)

    def event(self, text: str) -> Event | None:
        if "#" not in text or len(text) > 300 or "^" in text or ".." in text or "=#" in text or ";" in text:
            return None
        parts = _split(text)
        shape = self._events[tuple(parts[::4] + parts[2::4])]
        if shape is None or text.count("#") != len(parts) >> 2:
            return None
        event = Event()
        event.__dict__ = fields = shape[0].copy()
        for field, models in shape[1]:
            fields[field] = refs = []
            for ref, place in models:
                if place:
                    ref = ObjectRef(ref.at, _IDS[parts[place]], parts[place + 2], NO_ATTRIBUTES, NO_COUNTERS)
                refs.append(ref)
        return event

    def _learn_row_start(self, text: str) -> ZoneRow | None:
        row = self._parse(text)
        return row if type(row) is ZoneRow and not row.items and ";" not in text else None

    def _learn_item(self, text: str) -> _ItemShape | None:
        row = self._parse(f"| P1 hand #1{text}")
        if type(row) is not ZoneRow or len(row.items) > 1 or row.unknown_attributes or ";" in text:
            return None
        item, tokens = row.items[0], tokenize(text)
        if type(item) is not ObjectRef or item.name is not None or "owner" in item.attributes:
            return None
        players = sum({token.value for token in tokens if token.kind == "player"})
        return _ItemShape(item.attributes, item.counters, len(tokens), players)

    def zone_row(self, text: str) -> ZoneRow | None:
        parts = _split(text)
        if len(parts) == 1 or (start := self._row_starts[parts[0]]) is None:
            return None
        items = []
        shapes, at, size, players = self._items, 3, 0, start.players
        for place in range(1, len(parts), 4):
            ids, name, shape = _IDS[parts[place]], parts[place + 2], shapes[parts[place + 3]]
            if ids is None or shape is None:
                return None
            attributes, counters, tokens, mentioned = shape
            items.append(ObjectRef(at, ids, name, attributes, counters))
            at += tokens if name is None else tokens + 1
            size += len(ids)
            players |= mentioned
        row = ZoneRow()
        row.player, row.zone, row.items, row.size, row.players = (
            start.player,
            start.zone,
            items,
            size,
            players,
        )
        return row
