"""A bounded cache whose hits cost one dictionary lookup."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """Bounded by the weight of its keys, since one line can outweigh a thousand others.

    Repeats in a recording are local, so emptying a full cache loses little.
    """

    __slots__ = ("_budget", "_compute", "_spent", "_weigh")

    def __init__(self, compute: Callable[[Key], Value], weigh: Callable[[Key], int], budget: int) -> None:
        self._compute = compute
        self._weigh = weigh
        self._budget = budget
        self._spent = 0

    def __missing__(self, key: Key) -> Value:
        self._spent += self._weigh(key)
        if self._spent > self._budget:
            self.clear()
            self._spent = 0
        value = self[key] = self._compute(key)
        return value
