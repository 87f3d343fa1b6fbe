"""Comparing, quoting and correcting what people type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_APOSTROPHES = str.maketrans(dict.fromkeys("‘’ʼ‛", "'"))
_UNPRINTABLE = r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def name_key(name: str) -> str:
    """The form in which card names are compared."""
    folded = unicodedata.normalize("NFC", name).casefold()
    return unicodedata.normalize("NFC", folded).translate(_APOSTROPHES).strip()


def same_name(first: str | None, second: str | None) -> bool:
    if first is None or second is None:
        return first is second
    return first == second or name_key(first) == name_key(second)


def quote(text: str) -> str:
    """Text as an MGN string. A string lies on one line, so line ends become spaces."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + escaped.replace("\r", " ").replace("\n", " ") + '"'


def unquote(value: str) -> str:
    """The text of a string; any other value as it is."""
    if not value.startswith(('"', "“")):
        return value
    text = value[1:-1]
    return re.sub(r"\\(.)", r"\1", text) if "\\" in text else text


def printable(text: str) -> str:
    """Text that cannot steer a terminal or reorder a line. Its length is kept."""
    return text if text.isprintable() else re.sub(_UNPRINTABLE, "\ufffd", text)


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that a misspelt one most likely stands for."""
    return _nearest(word[:40].lower(), tuple(known))


@lru_cache(maxsize=1_024)
def _nearest(word: str, known: tuple[str, ...]) -> str | None:
    from difflib import SequenceMatcher, get_close_matches  # Only faulty files pay for the import.

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    close = get_close_matches(word, by_lower_case, cutoff=0.65)
    # Of equally close words the first wins: `main` means `main1`.
    in_order = (candidate for candidate in by_lower_case if candidate in close)
    best = max(in_order, key=lambda candidate: SequenceMatcher(None, candidate, word).ratio(), default=None)
    return best and by_lower_case[best]


def did_you_mean(suggestion: str | None) -> str:
    return f"; did you mean `{suggestion}`?" if suggestion else ""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("ch") else "s")
