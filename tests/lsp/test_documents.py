"""Synchronisation and diagnostics."""

from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from lsprotocol import types

from mgn.recording.expectations import markers
from tests.support import CONFORMANCE, EXAMPLE, HEADER, read

START = HEADER + "keyframe pregame\n| P1 life 20\n| P1 library #1..#9\n| P2 life 20\n"


async def test_every_conformance_case(client):
    for path in CONFORMANCE:
        buffer = await client.editor.open(read(path))
        expected = {(number, code) for number, line in enumerate(buffer.lines) for code in markers(line)}
        assert set(buffer.codes) == expected, path.name


async def test_a_mismatch_names_both_values_and_the_last_change(client):
    buffer = await client.editor.open(read(EXAMPLE))
    assert buffer.diagnostics == []
    await buffer.replace("deal 1 to P1 by #102 = 19", "deal 2 to P1 by #102")
    [found] = buffer.diagnostics
    cause = buffer.find("0:41 deal").line
    assert found.message == f"P1's life is 19 here, but the events give 18 (last changed on line {cause + 1})"
    assert (found.code, found.severity, buffer.under(found.range)) == ("keyframe-mismatch", 1, "19")
    assert buffer.under(found.related_information[0].location.range) == "0:41 deal 2 to P1 by #102"
    page = Path(url2pathname(urlparse(found.code_description.href).path))
    assert read(page).startswith("# keyframe-mismatch")

    await buffer.replace("[MGN", "; one more line\n[MGN")
    assert buffer.diagnostics[0].message.endswith(f"on line {cause + 2})")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_positions_after_wide_characters(unstarted, encoding):
    editor = unstarted.editor
    await editor.start("neovim", encoding)
    assert editor.encoding == encoding
    text = (START + 'P1 draw #1 "Lim-Dûl 🧙\u2028\x0c", #77\nP1 play #1\n').replace("\n", "\r\n")
    buffer = await editor.open(text, "file:///c%3A/My%20Games/a.mgn")
    assert [buffer.under(found.range) for found in buffer.diagnostics] == ["#77"]
    await buffer.replace("#77", "#2")
    await buffer.replace("play #1", "play #2")
    assert buffer.codes == [(10, "public-card-unnamed")]
    target = await buffer.definition('", #$02')
    assert (target.uri, buffer.under(target.range)) == (buffer.uri, "#1..#9")


async def test_edits_past_the_end_land_at_the_end(client):
    buffer = await client.editor.open((START + "P1 draw").replace("\n", "\r\n"))

    async def insert(line, character, text):
        position = types.Position(line, character)
        await buffer.apply([types.TextEdit(types.Range(position, position), text)])

    await insert(9, 99, " #1")
    await insert(8, 13, " (1 poison)")
    await insert(500, 0, "\r\nremove 2 poison from P2")
    assert buffer.codes == [(10, "counter-underflow")]


async def test_a_change_without_a_range_replaces_everything(client):
    buffer = await client.editor.open(START + "nonsense\n")
    buffer.version += 1
    versioned = types.VersionedTextDocumentIdentifier(buffer.version, buffer.uri)
    change = types.TextDocumentContentChangeWholeDocument(START + "\ntap #77")
    client.text_document_did_change(types.DidChangeTextDocumentParams(versioned, [change]))
    await buffer.settle()
    assert buffer.codes == [(10, "unknown-object")]


async def test_closing_clears_the_diagnostics(client):
    buffer = await client.editor.open(START + "nonsense\n")
    client.text_document_did_close(types.DidCloseTextDocumentParams(buffer.id))
    assert list((await client.editor.published()).diagnostics) == []
    assert await client.text_document_hover_async(types.HoverParams(buffer.id, types.Position(0, 0))) is None


async def test_diagnostics_are_capped_and_say_so(client):
    buffer = await client.editor.open(START + "tap #77\n" * 1_000)
    assert {found.code for found in buffer.diagnostics} == {"unknown-object"}
    await buffer.type("tap #77\n")
    assert len(buffer.diagnostics) == 1_000
    assert buffer.diagnostics[-1].code == "too-many"
    assert "1,000" in buffer.diagnostics[-1].message


async def test_markers_show_as_expected_or_unmet(client):
    lines = "tap #77 ; expect unknown-object\nP1 keep ; expect wrong-zone\nP2 keep ; expect a slow game\n"
    buffer = await client.editor.open(START + lines)
    assert [(found.code, found.severity) for found in buffer.diagnostics] == [
        ("unknown-object", types.DiagnosticSeverity.Information),
        ("unmet-expectation", types.DiagnosticSeverity.Error),
    ]
    assert buffer.diagnostics[0].message.startswith("Expected: ")
    await buffer.replace("P1 keep", "\ntap #1")
    assert buffer.codes == [(9, "unknown-object"), (11, "wrong-zone")]
