"""`mgn fix`."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click

from mgn.cli.rewriting import Rewritten, rewrite_all, rewriting_options
from mgn.ide.data import Edit
from mgn.ide.edits import applied
from mgn.ide.refresh import refresh
from mgn.ide.safe_fixes import fillings, respellings
from mgn.recording.document import Document
from mgn.recording.outline import game_blocks
from mgn.recording.text import split_lines
from mgn.syntax.spelling import counted


def _after(document: Document, fixes: Iterable[list[Edit]]) -> tuple[Document, int]:
    found = list(fixes)
    return (
        Document(applied(document.lines, (edit for edits in found for edit in edits))) if found else document
    ), len(found)


def _fix(refresh_from: int | None, document: Document) -> Rewritten:
    # A mended `Start` lets absolute event times be mended in turn. Neither pass moves a line.
    document, respelt = _after(document, respellings(document))
    if respelt:
        document, more = _after(document, respellings(document))
        respelt += more
    refreshed, notes = 0, []
    if refresh_from is not None:
        if refresh_from > document.line_count or not game_blocks(document, refresh_from - 1):
            raise click.BadParameter(f"line {refresh_from} is not in a game", param_hint="--refresh-from")
        edits, refreshed, stopped_at = refresh(document, refresh_from - 1)
        if stopped_at is not None:
            shift = sum(len(split_lines(e.text)) - 1 - (e.end[0] - e.start[0]) for e in edits)
            notes.append(
                f"the refresh stopped at line {stopped_at + shift + 1}, where the replay is no longer sure"
            )
        document, _ = _after(document, [edits] if edits else [])
    document, filled = _after(document, fillings(document))
    if errors := sum(found.severity == "error" for found in document.diagnostics()):
        notes.append(f"{counted(errors, 'error')} left, which `mgn check` lists")
    done = (
        ("respelt", respelt, "line"),
        ("refreshed", refreshed, "keyframe"),
        ("filled", filled, "keyframe"),
    )
    summary = ", ".join(f"{verb} {counted(count, noun)}" for verb, count, noun in done if count)
    return Rewritten(document.text, summary, notes, is_faulty=errors > 0)


@click.command("fix")
@rewriting_options
@click.option(
    "--refresh-from",
    type=click.IntRange(1),
    metavar="LINE",
    help="Also rewrite the written keyframes of this line's game, from this line on.",
)
def command(paths: tuple[str, ...], check: bool, diff: bool, refresh_from: int | None) -> None:
    """Fill empty keyframes, and apply the other safe fixes."""
    if refresh_from is not None and (len(paths) > 1 or Path(paths[0]).is_dir()):
        raise click.UsageError("--refresh-from names a line, so it takes one file")
    rewrite_all(paths, partial(_fix, refresh_from), check, diff)
