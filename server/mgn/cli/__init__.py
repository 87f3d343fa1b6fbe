"""The `mgn` command."""

import gc
import io
import os
import sys
from importlib import import_module

import click

from mgn import __version__
from mgn.cli.console import EXIT_UNUSABLE, complain
from mgn.files import UnusableFile

# Each lives in `mgn.cli.NAME_command`, and is imported only when it runs.
_COMMANDS = ("check", "state", "explain", "fmt", "fix", "import", "view", "cards", "server")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"mgn.cli.{cmd_name}_command").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def mgn() -> None:
    """Check, write, import and view recordings in MGN, the Magic Game Notation.

    Exit status: 0 fine, 1 a recording has errors, 2 the call or a file could not be used.
    """


def main() -> None:
    # A recording is many small objects and no cycles, so frequent collections only cost time.
    gc.set_threshold(200_000, 50, 50)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    try:
        mgn(prog_name="mgn")
    except (UnusableFile, OSError) as error:
        complain(str(error))
        sys.exit(EXIT_UNUSABLE)
    except Exception as error:
        if os.environ.get("MGN_DEBUG"):
            raise
        complain(f"internal error: {error!r}; MGN_DEBUG=1 shows where")
        sys.exit(EXIT_UNUSABLE)
    finally:
        gc.freeze()  # Spares the interpreter's last collection.
