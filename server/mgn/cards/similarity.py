"""Finding the name that a misspelling stands for, without comparing it with every name.

Two slips leave at least one third of a name whole, so the index files each name under its thirds.
"""

import unicodedata
from collections.abc import Iterator

_MOST_SLIPS = 2


def skeleton(key: str) -> str:
    """Only letters and digits: a lost accent, comma or space is no slip."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", key)))


def slips_allowed(letters: str) -> int:
    return 0 if len(letters) < 4 else 1 if len(letters) < 11 else _MOST_SLIPS


def _cuts(length: int) -> Iterator[tuple[int, int, int]]:
    return ((third, length * third // 3, length * (third + 1) // 3) for third in range(3))


def thirds(letters: str) -> list[str]:
    return [f"{len(letters)} {third} {letters[start:stop]}" for third, start, stop in _cuts(len(letters))]


def thirds_of_neighbours(letters: str) -> set[str]:
    """Every third under which a name within the allowed slips may be filed."""
    allowed = slips_allowed(letters)
    wanted = set()
    for growth in range(-allowed, allowed + 1):
        length = len(letters) - growth
        for third, start, stop in _cuts(length):
            for shift in ((0,), range(-1, 2), (growth,))[third]:
                if start + shift >= 0:
                    wanted.add(f"{length} {third} {letters[start + shift : stop + shift]}")
    return wanted


def is_within(first: str, second: str, slips: int) -> bool:
    """A slip is a letter that is added, lost, wrong, or swapped with its neighbour."""
    if first == second:
        return True
    if slips == 0 or abs(len(first) - len(second)) > slips:
        return False
    same = 0
    for mine, theirs in zip(first, second, strict=False):
        if mine != theirs:
            break
        same += 1
    first, second, slips = first[same:], second[same:], slips - 1
    return (
        is_within(first[1:], second[1:], slips)
        or is_within(first[1:], second, slips)
        or is_within(first, second[1:], slips)
        or (first[:2] == second[1::-1] and is_within(first[2:], second[2:], slips))
    )
