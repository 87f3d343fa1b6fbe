"""What `fmt` and `fix` share: changing files in place, or only showing what would change."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import click

from mgn.cli.console import EXIT_FAULTY, EXIT_FINE, EXIT_UNUSABLE, complain, inform, show
from mgn.cli.inputs import STDIN, each_input, read_input, shown_name
from mgn.files import UnusableFile, document_of, write_atomically
from mgn.recording.document import Document
from mgn.recording.text import split_lines
from mgn.syntax.spelling import printable

Command = TypeVar("Command", bound=Callable[..., None])


class Rewritten(NamedTuple):
    text: str
    done: str
    """What was changed, such as "3 lines reformatted"."""
    notes: Sequence[str] = ()
    is_faulty: bool = False


class _Outcome(NamedTuple):
    output: str
    messages: list[str]
    status: int


def rewriting_options(command: Command) -> Command:
    for decorate in (
        click.option("--diff", is_flag=True, help="Write nothing, but show what would change."),
        click.option("--check", is_flag=True, help="Write nothing, but fail if a file would change."),
        click.argument("paths", nargs=-1, required=True, metavar="PATH..."),
    ):
        command = decorate(command)
    return command


def _diff(name: str, old: Sequence[str], new: str) -> str:
    from difflib import unified_diff

    before, after = ([line for line in lines if line] for lines in (old, split_lines(new)))
    lines = unified_diff(before, after, printable(name), printable(name))
    return "".join(
        line if line.endswith(("\n", "\r")) else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def _rewrite(change: Callable[[Document], Rewritten], check: bool, diff: bool, name: str) -> _Outcome:
    shown, old = shown_name(name), read_input(name)
    document = document_of(old)
    if old is None or document.is_refused:
        return _Outcome("", [f"{shown}: limit: {next(document.diagnostics()).message}"], EXIT_FAULTY)
    new = change(document)
    is_changed, is_dry = new.text != old, check or diff
    messages = [f"{shown}: {'would have ' * is_dry}{new.done}"] if is_changed else []
    output = ""
    if diff:
        output = _diff(shown, split_lines(old), new.text)
    elif name == STDIN:
        output = "" if check else new.text
    elif is_changed and not check:
        if read_input(name) != old:
            raise UnusableFile(f"{shown}: changed while it was being worked on, so it was left alone")
        write_atomically(Path(name), [new.text])
    fails = new.is_faulty or (is_changed and is_dry)
    return _Outcome(
        output, messages + [f"{shown}: {note}" for note in new.notes], EXIT_FAULTY if fails else EXIT_FINE
    )


def rewrite_all(
    paths: Sequence[str], change: Callable[[Document], Rewritten], check: bool, diff: bool
) -> None:
    status = EXIT_FINE
    for outcome in each_input(paths, partial(_rewrite, change, check, diff)):
        if isinstance(outcome, UnusableFile):
            complain(str(outcome))
            status = EXIT_UNUSABLE
            continue
        # A pipe must get the recording's text exactly; a terminal must not be steered by it.
        is_read = sys.stdout.isatty()
        show(
            "\n".join(printable(line.rstrip("\r\n")) for line in split_lines(outcome.output))
            if is_read
            else outcome.output
        )
        for message in outcome.messages:
            inform(message)
        status = max(status, outcome.status)
    sys.exit(status)
