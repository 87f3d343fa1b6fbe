"""The plain data that features share."""

from typing import NamedTuple


class Place(NamedTuple):
    """A stretch of one line."""

    line: int
    start: int
    end: int


class Edit(NamedTuple):
    start: tuple[int, int]
    end: tuple[int, int]
    text: str


def replacing(place: Place, text: str) -> Edit:
    return Edit((place.line, place.start), (place.line, place.end), text)
