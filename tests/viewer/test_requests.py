"""The board's requests, against the real server."""

import asyncio

import pytest
import pytest_lsp
from pygls.exceptions import JsonRpcException

from tests.lsp.editor import SERVER, Editor
from tests.support import ROOT, read
from tests.viewer.recordings import crowd, games

SHOWCASE = read(ROOT / "tests" / "viewer" / "showcase.mgn")


@pytest_lsp.fixture(config=SERVER)
async def client(lsp_client: pytest_lsp.LanguageClient):
    lsp_client.editor = Editor(lsp_client)
    await lsp_client.editor.start("visual-studio-code")
    yield
    await lsp_client.shutdown_session()


async def test_the_text_board_marks_headings_and_changes_and_is_safe_for_a_terminal(client):
    buffer = await client.editor.open(SHOWCASE.replace("Dimir", "\x1b[2J"))
    lines = (await buffer.request("mgn/boardText", "deal 4 to P2")).lines
    assert [(line.text, line.heading) for line in lines if line.changed] == [
        ("P2 \ufffd[2J Control · *life 16 · clock 9:45", True)
    ]


@pytest.mark.parametrize("width", [1, 20, 40, 55, 69, 70, 86, 200])
async def test_the_text_board_fits_a_width_and_loses_nothing(client, width):
    def printed(lines):
        return "".join("".join(line.text for line in lines).split())

    buffer = await client.editor.open(SHOWCASE)
    usual = (await buffer.request("mgn/boardText", "Spell Pierce")).lines
    lines = (await buffer.request("mgn/boardText", "Spell Pierce", width=width)).lines
    room = max(width, 20)
    assert room * 0.8 < max(len(line.text) for line in lines) <= room
    assert printed(lines) == printed(usual)
    assert all(line.changed for line in lines if "*" in line.text)


async def test_a_narrow_text_board_has_its_titles_above_their_items(client):
    buffer = await client.editor.open(SHOWCASE)
    texts = [line.text for line in (await buffer.request("mgn/boardText", "Spell Pierce", width=55)).lines]
    assert texts[texts.index("  exile (2)") + 1].startswith("    #")


@pytest.mark.parametrize("width", [0, -1, 1.5, "60", True])
async def test_a_width_that_is_no_positive_integer_is_refused(client, width):
    buffer = await client.editor.open(SHOWCASE)
    with pytest.raises(JsonRpcException, match="positive integer") as refusal:
        await buffer.request("mgn/boardText", "Spell Pierce", width=width)
    assert refusal.value.code == -32602


async def test_the_frame_follows_edits(client):
    buffer = await client.editor.open(SHOWCASE)
    assert (await buffer.request("mgn/board", "deal 4 to P2")).players[1].life == 16
    await buffer.replace("deal 4 to P2 by #10 = 16", "deal 5 to P2")
    assert (await buffer.request("mgn/board", "deal 5 to P2")).players[1].life == 15
    [mismatch] = (await buffer.request("mgn/board", "| P2 life 16")).mismatches
    assert (mismatch.replayed, mismatch.written) == ("15", "16")


async def test_timelines_cover_one_game_each(client):
    buffer = await client.editor.open(games(10))
    first, second = [await buffer.request("mgn/timeline", marked) for marked in ("[MGN", '[Game "2"]')]
    border = buffer.lines.index('[Game "2"]')
    assert (first.first, first.stop, second.first, second.stop) == (0, border, border, len(buffer.lines))
    assert [buffer.lines[line] for line in second.lines] == [
        "gap",
        "keyframe T1 P1",
        "P2 life -1",
        "result P1",
    ]


async def test_an_edit_ends_a_long_timeline(client):
    buffer = await client.editor.open(crowd(50_000))
    waiting = asyncio.ensure_future(buffer.request("mgn/timeline", "gap"))
    await asyncio.sleep(0)
    await buffer.replace("Red", "Pink")
    with pytest.raises(JsonRpcException, match="has changed"):
        await waiting


async def test_without_a_game_there_is_only_the_page(client):
    buffer = await client.editor.open("; nothing\n")
    assert await buffer.request("mgn/board", "nothing") is None
    assert await buffer.request("mgn/timeline", "nothing") is None
    assert "default-src 'none'" in (await buffer.request("mgn/boardPage", "nothing")).html
