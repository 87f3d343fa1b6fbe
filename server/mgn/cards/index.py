"""The index: one SQLite file, whatever the source."""

import os
import re
import sqlite3
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Any

from mgn.cards.model import AbilityText, ArenaCard, Card, CardDataError, Entry, is_placeholder
from mgn.cards.similarity import is_within, skeleton, slips_allowed, thirds, thirds_of_neighbours
from mgn.syntax.spelling import name_key, printable

_APPLICATION_ID = int.from_bytes(b"MGNc")
_LAYOUT_VERSION = 1
_LAYOUT = f"""
PRAGMA journal_mode = OFF;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {_LAYOUT_VERSION};
CREATE TABLE origin (path BLOB, stamp TEXT);
CREATE TABLE cards (key TEXT PRIMARY KEY, name, cost, type_line, text, power_toughness) WITHOUT ROWID;
CREATE TABLE arena (id INTEGER PRIMARY KEY, name, face, back);
CREATE TABLE abilities (id INTEGER PRIMARY KEY, text);
CREATE TABLE thirds (third TEXT, letters TEXT, name TEXT, PRIMARY KEY (third, letters)) WITHOUT ROWID;
CREATE TABLE words (word TEXT PRIMARY KEY) WITHOUT ROWID;
"""
_LONGEST_NAME = 200


def connect_read_only(path: Path) -> sqlite3.Connection:
    # `immutable` takes no lock and leaves no file beside the database.
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True, check_same_thread=False
    )


def is_index(first_bytes: bytes) -> bool:
    return first_bytes.startswith(b"SQLite") and int.from_bytes(first_bytes[68:72]) == _APPLICATION_ID


def _key(name: str) -> str:
    return name_key(printable(name))


def write_index(path: Path, entries: Iterable[Entry], source: Path, stamp: str) -> None:
    """Of entries with the same name or id, the first counts."""
    cards: dict[str, Card] = {}
    arena: dict[int, ArenaCard] = {}
    abilities: list[AbilityText] = []
    for entry in entries:
        if isinstance(entry, Card):
            cards.setdefault(_key(entry.name), entry)
        elif isinstance(entry, ArenaCard):
            arena.setdefault(entry.id, entry)
        else:
            abilities.append(entry)
    if not cards:
        raise CardDataError(f"{source}: holds no cards")
    skeletons = {skeleton(key): card.name for key, card in cards.items()}
    words = Counter(word for key in cards for word in re.findall(r"\w+", key))
    with closing(sqlite3.connect(path)) as database:
        database.executescript(_LAYOUT)
        database.execute("INSERT INTO origin VALUES (?, ?)", (os.fsencode(source), stamp))
        insert = database.executemany
        insert("INSERT INTO cards VALUES (?, ?, ?, ?, ?, ?)", ((key, *cards[key]) for key in sorted(cards)))
        insert("INSERT INTO arena VALUES (?, ?, ?, ?)", arena.values())
        insert("INSERT OR IGNORE INTO abilities VALUES (?, ?)", abilities)
        insert(
            "INSERT INTO thirds VALUES (?, ?, ?)",
            sorted(
                (third, letters, name) for letters, name in skeletons.items() for third in thirds(letters)
            ),
        )
        insert("INSERT INTO words VALUES (?)", ((word,) for word, uses in words.items() if uses > 1))
        database.commit()


class CardIndex:
    """Any thread may use it. A damaged index raises CardDataError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        try:
            self._database = connect_read_only(path)
        except sqlite3.Error as error:
            raise CardDataError(f"{path}: {error}") from None
        if self._rows("PRAGMA user_version") != [(_LAYOUT_VERSION,)]:
            self.close()
            raise CardDataError(f"{path}: not an index of this version; run `mgn cards FILE` again")
        source, self.stamp = self._rows("SELECT path, stamp FROM origin")[0]
        self.source = Path(os.fsdecode(source))
        """The file that was indexed; `stamp` tells which version of it."""
        self._remembered_near_miss = lru_cache(maxsize=20_000)(self._find_near_miss)

    def close(self) -> None:
        self._database.close()

    def _rows(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            with self._lock:
                return self._database.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise CardDataError(f"{self.path}: {error}; run `mgn cards FILE` again") from None

    def counts(self) -> tuple[int, int]:
        """How many names and how many Arena ids it knows."""
        return self._rows("SELECT count(*) FROM cards")[0][0], self._rows("SELECT count(*) FROM arena")[0][0]

    def card(self, name: str) -> Card | None:
        rows = self._rows("SELECT * FROM cards WHERE key = ?", (_key(name),))
        return Card(*rows[0][1:]) if rows else None

    def complete(self, prefix: str, limit: int) -> list[str]:
        """The first names that start with the prefix, in alphabetical order."""
        start = _key(prefix + "|")[:-1]  # The bar keeps a space at the prefix's end.
        query = "SELECT name FROM cards WHERE key >= ? AND key < ? ORDER BY key LIMIT ?"
        return [name for (name,) in self._rows(query, (start, start + "\U0010ffff", limit))]

    def near_miss(self, name: str) -> str | None:
        """The real name that an unknown one most likely misspells."""
        return None if len(name) > _LONGEST_NAME else self._remembered_near_miss(name)

    def _find_near_miss(self, name: str) -> str | None:
        if is_placeholder(name) or self.card(name) is not None:
            return None
        key = _key(name)
        letters = skeleton(key)
        # Many sources lack tokens, and an Angel is no misspelt Anger.
        if not letters or self._rows("SELECT 1 FROM words WHERE word = ?", (key,)):
            return None
        wanted = list(thirds_of_neighbours(letters))
        marks = ",".join("?" * len(wanted))
        candidates = sorted(self._rows(f"SELECT letters, name FROM thirds WHERE third IN ({marks})", wanted))
        best: str | None = None
        for slips in range(slips_allowed(letters), -1, -1):
            candidates = [candidate for candidate in candidates if is_within(letters, candidate[0], slips)]
            best = candidates[0][1] if candidates else best
        return best

    def arena_card(self, arena_id: int) -> ArenaCard | None:
        rows = self._rows("SELECT * FROM arena WHERE id = ?", (str(arena_id),))
        return ArenaCard(*rows[0]) if rows else None

    def ability_text(self, arena_id: int) -> str | None:
        rows = self._rows("SELECT text FROM abilities WHERE id = ?", (str(arena_id),))
        return rows[0][0] if rows else None
