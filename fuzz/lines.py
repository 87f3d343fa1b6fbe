"""Fuzzes the line parser and the printer: `python -m fuzz.lines -max_total_time=180`, with atheris installed."""

import sys

import atheris

with atheris.instrument_imports(include=["mgn.syntax"]):
    from mgn.syntax.lines import Unreadable
    from mgn.syntax.parser import parse_line
    from mgn.syntax.printer import format_line
    from mgn.syntax.spans import columns, spans_of

from tests.engine.damage import LINES, WORDS
from tests.engine.test_parser import check_that_shapes_change_nothing


def some_line(data):
    """A real line with words and characters put in, since random bytes rarely get past the first token."""
    text = data.PickValueInList(LINES).rstrip("\r\n")
    while data.remaining_bytes():
        at = data.ConsumeIntInRange(0, len(text))
        new = f" {data.PickValueInList(WORDS)} " if data.ConsumeBool() else data.ConsumeUnicode(3)
        text = text[:at] + new + text[at + data.ConsumeIntInRange(0, 9) :]
    return text.replace("\r", "").replace("\n", "")


def check(data):
    text = some_line(atheris.FuzzedDataProvider(data))
    line = parse_line(text)[1]
    check_that_shapes_change_nothing(text)
    assert all(span.start < span.end <= len(text) for span in spans_of(text))
    formatted = format_line(text)
    assert format_line(formatted) == formatted, text
    assert type(parse_line(formatted)[1]) is type(line), text
    if type(line) is Unreadable:
        start, end = columns(text, line.at)
        assert formatted == text and start < end, text


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
