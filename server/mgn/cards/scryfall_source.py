"""Scryfall's bulk files: card objects as JSON Lines, or in one array."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, TextIO

from mgn.cards.model import ArenaCard, Card, CardDataError, Entry

_CHUNK = 1 << 20
_BETWEEN_CARDS = re.compile(r"[\s,\[\]]*")
_TOKEN_LAYOUTS = ("token", "double_faced_token", "emblem")


def _values(text: TextIO) -> Iterator[Any]:
    """One value at a time, since the largest file is some gigabytes."""
    decode = json.JSONDecoder().raw_decode
    buffer, at, count = "", 0, 0
    while True:
        between = _BETWEEN_CARDS.match(buffer, at)
        at = between.end() if between else at
        try:
            value, at = decode(buffer, at)
        except (ValueError, RecursionError):
            buffer, at = buffer[at:], 0
            more = text.read(_CHUNK) if len(buffer) < _CHUNK else ""
            if not more and buffer:
                raise CardDataError(f"the JSON is damaged or cut off at card {count + 1:,}") from None
            if not more:
                return
            buffer += more
        else:
            count += 1
            yield value


def _card(face: Mapping[str, Any]) -> Card:
    name, *details = (
        str(face.get(key) or "").encode(errors="replace").decode()
        for key in ("name", "mana_cost", "type_line", "oracle_text", "power", "toughness")
    )
    cost, type_line, text, power, toughness = details
    return Card(name, cost, type_line, text, f"{power}/{toughness}" if power else "")


def _entries(card: Mapping[str, Any]) -> Iterator[Entry]:
    faces = [_card(face) for face in card.get("card_faces") or [card]]
    name, back = faces[0].name, faces[1].name if len(faces) == 2 else ""
    if card.get("layout") == "split":
        text = "\n\n".join(f"{face.name}: {face.text}" for face in faces)
        whole = _card({**card, "oracle_text": text})
        name, back = whole.name, ""
        yield whole
    yield from faces
    if type(arena_id := card.get("arena_id")) is int and 0 <= arena_id < 1 << 32:
        yield ArenaCard(arena_id, name, back="" if back == name else back)


def read_scryfall(text: TextIO) -> Iterator[Entry]:
    # Tokens come last, so that a card wins over a token of the same name.
    tokens: list[Entry] = []
    for card in _values(text):
        try:
            if card["name"] and card.get("layout") in _TOKEN_LAYOUTS:
                tokens += _entries(card)
            elif card["object"] == "card" and card.get("layout") != "art_series":
                yield from _entries(card)
        except (TypeError, KeyError, AttributeError):
            raise CardDataError("JSON, but not a Scryfall bulk file of cards") from None
    yield from tokens
