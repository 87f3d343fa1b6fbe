"""`mgn view`."""

import sys
from pathlib import Path

import click

from mgn.board.page import games_to_show, page
from mgn.board.shell import PAGE_START
from mgn.cards import CardDataError, open_cards
from mgn.cli.console import EXIT_FAULTY, inform, show
from mgn.cli.inputs import STDIN, read_input, shown_name
from mgn.files import UnusableFile, document_of, write_atomically


def _refuse_to_lose(output: Path, recording: str) -> None:
    if not output.is_file():
        return
    if recording != STDIN and output.samefile(recording):
        raise UnusableFile(f"{output}: is the recording itself; give the page another name")
    with output.open(encoding="utf-8", errors="replace") as stream:
        if stream.read(len(PAGE_START)) not in ("", PAGE_START):
            raise UnusableFile(
                f"{output}: exists and is not a page of `mgn view`; give the page another name"
            )


@click.command("view")
@click.argument("file")
@click.option("-o", "--output", required=True, metavar="PAGE.html", help="The page; - is standard output.")
@click.option(
    "--cards", "card_file", type=click.Path(path_type=Path), metavar="FILE", help="Card data for this page."
)
def command(file: str, output: str, card_file: Path | None) -> None:
    """Write a replay as one page that works offline.

    The page holds the whole recording, comments included. Only an earlier page is ever replaced.
    """
    name, document = shown_name(file), document_of(read_input(file))
    if document.is_refused:
        raise UnusableFile(f"{name}: {next(document.diagnostics()).message}")
    if not (games := games_to_show(document)):
        raise UnusableFile(f"{name}: holds no game with a keyframe or an event")
    try:
        pieces = page(document, games, open_cards(card_file))
        if output == "-":
            for piece in pieces:
                show(piece)
        else:
            _refuse_to_lose(Path(output), file)
            write_atomically(Path(output), pieces)
    except CardDataError as error:
        raise UnusableFile(str(error)) from None
    if document.status == "invalid":
        inform(f"{name} has errors, which the page marks; `mgn check` lists them")
        sys.exit(EXIT_FAULTY)
