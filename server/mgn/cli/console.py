"""What every command shares: exit statuses, messages and progress, which go to standard error."""

import os
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from typing import TypeVar

import click

from mgn.cli import workers
from mgn.syntax.spelling import printable

EXIT_FINE, EXIT_FAULTY, EXIT_UNUSABLE = 0, 1, 2

Item = TypeVar("Item")


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def inform(message: str) -> None:
    click.echo(printable(message), err=True)


def complain(message: str) -> None:
    inform(f"mgn: {message}")


def with_progress(items: Iterable[Item], total: int, unit: str) -> Iterable[Item]:
    """Shows a bar on a terminal, once the work has taken half a second."""
    if total < 2 or workers.is_worker or not sys.stderr.isatty():
        return items
    from tqdm import tqdm  # Too slow an import for a short run.

    return tqdm(items, total=total, unit=unit, delay=0.5, leave=False)


def show(text: str) -> None:
    """Writes a result exactly, above the progress bar if there is one."""
    bars = sys.modules.get("tqdm")
    with bars.tqdm.external_write_mode() if bars else nullcontext():
        # Without `color`, click would strip what looks like a colour code from a recording's own text.
        click.echo(text, nl=False, color=True)
