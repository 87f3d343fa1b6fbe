"""Fuzzes the edit path: `python -m fuzz.edits -max_total_time=180`, with atheris installed.

After any edits a document must equal one read afresh, and the editor's features must answer at the last edit.
"""

import sys

import atheris

with atheris.instrument_imports(include=["mgn"]):
    from mgn.ide.fixes import fixes_for
    from mgn.recording.document import Document
    from tests.ide.test_damaged_text import ask_everything

from tests.engine.damage import LINES, SCRAPS, TEXTS, WORDS

SHORT_TEXTS = [text for text in TEXTS if len(text) < 1_500]


def check(data):
    data = atheris.FuzzedDataProvider(data)
    document, line = Document(data.PickValueInList(SHORT_TEXTS)), 0
    while data.remaining_bytes():
        line, column = (
            data.ConsumeIntInRange(0, len(document.lines)),
            data.ConsumeIntInRange(0, 1) * data.ConsumeIntInRange(0, 60),
        )
        end = line + data.ConsumeIntInRange(0, 3) // 3, column + data.ConsumeIntInRange(0, 6)
        source = data.PickValueInList([LINES, WORDS, SCRAPS, None])
        document.edit((line, column), end, data.PickValueInList(source) if source else data.ConsumeUnicode(2))
    afresh, line = Document(document.text), min(line, len(document.lines) - 1)
    assert document.lines == afresh.lines
    assert list(document.diagnostics()) == list(afresh.diagnostics())
    assert document.state_after(line) == afresh.state_after(line)
    if len(document.text) % 16 == 0:  # It costs as much as all the rest, many times over.
        ask_everything(document, line)
    for found in document.diagnostics():
        for fix in fixes_for(document, found):
            assert fix.worked_out(), (found, fix.title)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
