"""A problem as users see it: at absolute lines and columns."""

from collections.abc import Sequence
from typing import NamedTuple

from mgn.checks.catalogue import SEVERITIES, Severity
from mgn.checks.run import Problem
from mgn.game.difference import Difference
from mgn.syntax.spans import columns
from mgn.syntax.spelling import printable


class Diagnostic(NamedTuple):
    """Lines and columns count from 0, and columns count code points."""

    line: int
    start: int
    end: int
    code: str
    severity: Severity
    message: str
    related: int | None = None
    relation: str = ""
    suggestion: str | None = None
    """The text that most likely belongs between the columns."""
    difference: Difference | None = None


def locate(problem: Problem, block_start: int, lines: Sequence[str], numbered_from: int) -> Diagnostic:
    offset, code, message, first, last, related, relation, suggestion, difference = problem
    line = block_start + offset
    start, end = columns(lines[line], first, last)
    if related is not None:
        related += block_start
        message = f"{message} ({relation} on line {numbered_from + related + 1})"
    return Diagnostic(
        line,
        start,
        end,
        code,
        SEVERITIES[code],
        printable(message),
        related,
        relation,
        suggestion,
        difference,
    )
