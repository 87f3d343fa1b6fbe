"""`mgn cards`"""

from pathlib import Path

import click

from mgn.cards import CardDataError, install_cards, open_cards
from mgn.cli.console import inform, show
from mgn.files import UnusableFile
from mgn.syntax.spelling import counted, printable


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
def command(file: Path | None) -> None:
    """Set up card data for imports and the editor.

    FILE is a Scryfall bulk file, a CSV with the columns `id` and `name`, or Arena's
    Raw_CardDatabase_*.mtga. It is indexed into your data folder, in place of the previous one.
    Without FILE, shows the card data in use. Nothing is downloaded.
    """
    try:
        if file is not None and file.is_file():
            inform(f"Indexing {file}")
        cards = open_cards() if file is None else install_cards(file)
        if cards is None:
            show("No card data: Arena's database was not found. `mgn cards FILE` sets some up.\n")
            return
        names, arena_ids = cards.counts()
    except CardDataError as error:
        raise UnusableFile(str(error)) from None
    show(
        printable(f"{counted(names, 'name')} and {counted(arena_ids, 'Arena id')} from {cards.source}") + "\n"
    )
    show(printable(f"Index: {cards.path}") + "\n")
