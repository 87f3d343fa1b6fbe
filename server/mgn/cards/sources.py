"""Tells the kinds of card file apart by their content."""

import csv
import io
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from mgn.cards.arena_source import read_arena_database
from mgn.cards.csv_source import read_csv
from mgn.cards.model import CardDataError, Entry
from mgn.cards.packed import UNPACKING_ERRORS, unpacked
from mgn.cards.scryfall_source import read_scryfall


def read_source(path: Path) -> Iterator[Entry]:
    try:
        with path.open("rb") as file:
            if file.peek(16).startswith(b"SQLite format 3"):
                yield from read_arena_database(path)
                return
            stream = unpacked(file)
            is_json = stream.peek(100).lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"["))
            with io.TextIOWrapper(stream, encoding="utf-8-sig", newline="") as text:
                yield from read_scryfall(text) if is_json else read_csv(text)
    except UnicodeDecodeError:
        raise CardDataError(f"{path}: not UTF-8 text; save it as UTF-8 (`CSV UTF-8` in Excel)") from None
    except UNPACKING_ERRORS:
        raise CardDataError(f"{path}: the gzip file is damaged or cut off") from None
    except sqlite3.Error as error:
        raise CardDataError(f"{path}: not Arena's card database ({error})") from None
    except (CardDataError, csv.Error) as error:
        raise CardDataError(f"{path}: {error}") from None
