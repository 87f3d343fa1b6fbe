import asyncio
import random

import pytest
from lsprotocol import types

from tests.engine.damage import damaged


@pytest.mark.parametrize("seed", range(2))
async def test_every_request_at_every_position_gets_an_answer(client, seed):
    buffer = await client.editor.open(damaged(random.Random(seed), edits=12)[:400].replace("🧙", "é"))
    whole, options = (
        types.Range(types.Position(0, 0), types.Position(999, 0)),
        types.FormattingOptions(4, True),
    )
    answers = await asyncio.gather(
        client.text_document_document_symbol_async(types.DocumentSymbolParams(buffer.id)),
        client.text_document_folding_range_async(types.FoldingRangeParams(buffer.id)),
        client.text_document_code_lens_async(types.CodeLensParams(buffer.id)),
        client.text_document_inlay_hint_async(types.InlayHintParams(buffer.id, whole)),
        client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(buffer.id)),
        client.text_document_formatting_async(types.DocumentFormattingParams(buffer.id, options)),
    )
    assert None not in answers
    for at in [
        *map(buffer.position, range(len(buffer.text))),
        types.Position(0, 999),
        types.Position(999, 0),
    ]:
        here = {
            "textDocument": {"uri": buffer.uri},
            "position": {"line": at.line, "character": at.character},
            "count": 1,
        }
        asked = [
            client.text_document_hover_async(types.HoverParams(buffer.id, at)),
            client.text_document_definition_async(types.DefinitionParams(buffer.id, at)),
            client.text_document_completion_async(types.CompletionParams(buffer.id, at)),
            client.text_document_signature_help_async(types.SignatureHelpParams(buffer.id, at)),
            client.text_document_references_async(
                types.ReferenceParams(types.ReferenceContext(True), buffer.id, at)
            ),
            client.text_document_document_highlight_async(types.DocumentHighlightParams(buffer.id, at)),
            client.text_document_prepare_rename_async(types.PrepareRenameParams(buffer.id, at)),
            client.text_document_code_action_async(
                types.CodeActionParams(buffer.id, types.Range(at, at), types.CodeActionContext([]))
            ),
        ]
        own = ("status", "keyframe", "turns", "board", "boardText", "timeline") if at.character == 0 else ()
        asked += [client.protocol.send_request_async(f"mgn/{method}", here) for method in own]
        answers = await asyncio.wait_for(asyncio.gather(*asked, return_exceptions=True), 60)
        assert [answer for answer in answers if isinstance(answer, Exception)] == [], at
