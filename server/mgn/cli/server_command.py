"""`mgn server`."""

import gc

import click


@click.command("server")
@click.option("--stdio", is_flag=True, help="Accepted, since editors pass it; this is the only transport.")
@click.option("--clientProcessId", hidden=True)
def command(**ignored: object) -> None:
    """Run the language server on standard input and output."""
    # lsprotocol's import makes many objects that live for ever: do not search them for cycles, now or later.
    gc.disable()
    from mgn.lsp.server import serve

    gc.freeze()
    gc.enable()
    serve()
