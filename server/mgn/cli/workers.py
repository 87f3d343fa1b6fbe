"""Spreading work over the cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

WORTH_A_PROCESS = 1_000_000
"""The bytes of recordings below which starting processes costs more than it saves."""

Item = TypeVar("Item")
Result = TypeVar("Result")

is_worker = False


def _cores() -> int:
    """How many processes may be started; one inside a worker, since its siblings have the other cores."""
    if is_worker:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 60)


def _become_worker() -> None:
    import signal

    global is_worker
    is_worker = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def map_in_order(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    count = min(_cores(), len(items))
    if count < 2:
        yield from map(work, items)
        return
    from concurrent.futures import ProcessPoolExecutor  # Too slow an import for a short run.

    pool = ProcessPoolExecutor(count, initializer=_become_worker)
    try:
        yield from pool.map(work, items, chunksize=max(1, min(16, len(items) // (16 * count))))
    finally:
        pool.shutdown(cancel_futures=True)
