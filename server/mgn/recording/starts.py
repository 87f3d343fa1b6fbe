"""The first line of each block."""

from bisect import bisect_right


class Starts:
    """A rising list of line numbers in which an edit shifts all later ones without touching them.

    The entries from `_pivot` on are short by `_shift`. The pivot follows the edits, which are mostly close
    together, so an inserted line costs nothing for the blocks after it.
    """

    __slots__ = ("_pivot", "_shift", "_values")

    def __init__(self) -> None:
        self._values: list[int] = []
        self._pivot = 0
        self._shift = 0

    def __getitem__(self, index: int) -> int:
        return self._values[index] + (self._shift if index >= self._pivot else 0)

    def all(self) -> list[int]:
        shift = self._shift
        return self._values[: self._pivot] + [value + shift for value in self._values[self._pivot :]]

    def index_at(self, line: int) -> int:
        """The last block that starts at or before the line."""
        values, pivot = self._values, self._pivot
        if pivot < len(values) and line >= values[pivot] + self._shift:
            return bisect_right(values, line - self._shift, pivot) - 1
        return bisect_right(values, line, 0, pivot) - 1

    def replace(self, first: int, stop: int, starts: list[int], shift: int) -> None:
        """Replaces the entries from `first` to `stop`, and shifts those after them."""
        values, pivot, owed = self._values, self._pivot, self._shift
        if owed and pivot < first:
            values[pivot:first] = [value + owed for value in values[pivot:first]]
        elif owed and pivot > stop:
            values[stop:pivot] = [value - owed for value in values[stop:pivot]]
        values[first:stop] = starts
        self._pivot = first + len(starts)
        self._shift = owed + shift
