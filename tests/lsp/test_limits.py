import pytest
from lsprotocol import types

from tests.engine.limit_cases import PAST_A_LIMIT, START


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
async def test_the_server_refuses_and_recovers(unstarted, limit):
    await unstarted.editor.start("neovim")
    buffer = await unstarted.editor.open(START + PAST_A_LIMIT[limit]())
    assert [code for _, code in buffer.codes] == ["limit"]
    after_start = types.Position(START.count("\n"), 0)
    await unstarted.text_document_hover_async(types.HoverParams(buffer.id, after_start))
    await buffer.apply([types.TextEdit(types.Range(after_start, types.Position(99_999, 0)), "tap #77")])
    assert buffer.codes == [(after_start.line, "unknown-object")]
