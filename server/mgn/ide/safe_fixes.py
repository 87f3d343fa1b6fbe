"""What `mgn fix` applies unasked: respellings that cannot change meaning, and filling empty keyframes."""

from collections.abc import Iterator

from mgn.ide.data import Edit
from mgn.ide.fixes import fixes_for
from mgn.ide.refresh import fill_edits
from mgn.recording.document import Document

_RESPELT = ("time-format", "time-absolute", "header-time", "legacy-clock")


def respellings(document: Document) -> Iterator[list[Edit]]:
    for found in document.diagnostics():
        if found.code in _RESPELT and (
            fix := next((one for one in fixes_for(document, found) if one.is_safe), None)
        ):
            yield fix.worked_out()


def fillings(document: Document) -> Iterator[list[Edit]]:
    return fill_edits(document, range(len(document.blocks)))
