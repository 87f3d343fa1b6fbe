"""Hover, navigation, symbols, folds and semantic tokens over the protocol."""

import random

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.support import EXAMPLE, read, shared_data


async def test_hover_and_go_to_keyframe(client):
    buffer = await client.editor.open(read(EXAMPLE))
    hover = await buffer.hover("1:57 resolve #$04")
    assert hover.startswith('```mgn\n#4 "Rancor" attached=#5\n```')
    assert "T5 P1 · step main1" in hover
    assert buffer.under((await buffer.definition("1:57 res$0olve")).range) == "keyframe T5 P1"


async def test_symbols_and_folds(client):
    buffer = await client.editor.open(read(EXAMPLE))
    [match] = await client.text_document_document_symbol_async(types.DocumentSymbolParams(buffer.id))
    [game] = match.children
    assert (match.name, game.name) == ("Stompy vs Prowess", "Game 1")
    assert [turn.name for turn in game.children] == [
        "pregame",
        "T1 P1",
        "T2 P2",
        "T3 P1",
        "T4 P2",
        "T5 P1",
        "T6 P2",
    ]
    first = game.children[1]
    assert buffer.under(first.selection_range) == "keyframe T1 P1"
    assert buffer.under(first.range).endswith("resolve #3 to battlefield pt=1/1")

    found = await client.text_document_folding_range_async(types.FoldingRangeParams(buffer.id))
    folds = {(buffer.lines[fold.start_line], buffer.lines[fold.end_line]) for fold in found}
    assert {
        ('[Game "1"]', "2:44 result P1"),
        ("keyframe pregame", "0:15 P2 keep"),
        ("keyframe pregame", "| P2 library #101..#160"),
    } <= folds


async def test_status_and_moving_between_turns(client):
    buffer = await client.editor.open(read(EXAMPLE))
    status = await buffer.request("mgn/status", "2:10 deal")
    assert (status.status, status.turn, [player.life for player in status.players]) == (
        "complete",
        "T5",
        [18, 10],
    )
    for count, head in [
        (1, "keyframe T3 P1"),
        (-1, "keyframe T2 P2"),
        (-2, "keyframe T1 P1"),
        (99, "keyframe T6 P2"),
    ]:
        assert (
            buffer.lines[(await buffer.request("mgn/keyframe", "0:41 deal", count=count)).range.start.line]
            == head
        )
    turns = await buffer.request("mgn/turns", "[MGN")
    assert [(turn["number"], buffer.lines[turn["line"]]) for turn in turns[:2]] == [
        (0, "keyframe pregame"),
        (1, "keyframe T1 P1"),
    ]


def decode(buffer, data):
    legend = buffer.editor.capabilities.semantic_tokens_provider.legend.token_types
    line = start = 0
    for down, right, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, start = line + down, right + (0 if down else start)
        yield (
            buffer.under(types.Range(types.Position(line, start), types.Position(line, start + length))),
            legend[kind],
        )


async def test_semantic_tokens_for_a_range(client):
    buffer = await client.editor.open('; é\n0:01 P1 cast #3 "🧙" x=2 ; why\nkeyframe T1 P1\n')
    shown = types.Range(types.Position(1, 0), types.Position(1, 5))
    found = await client.text_document_semantic_tokens_range_async(
        types.SemanticTokensRangeParams(buffer.id, shown)
    )
    assert list(decode(buffer, found.data)) == [
        ("0:01", "number"), ("P1", "type"), ("cast", "function"), ("#3", "variable"), ('"🧙"', "string"),
        ("x", "property"), ("2", "enumMember"), ("; why", "comment"),
    ]  # fmt: skip


async def test_semantic_token_deltas_add_up_to_the_full_answer(client):
    chance = random.Random(1)
    buffer = await client.editor.open(read(EXAMPLE)[:1500])
    twin = await client.editor.open("")
    held = await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(buffer.id))
    data, result_id = list(held.data), held.result_id
    for _ in range(60):
        for _ in range(chance.randint(0, 3)):
            start = chance.choice([0, len(buffer.text), chance.randrange(len(buffer.text) + 1)])
            shown = types.Range(buffer.position(start), buffer.position(start + chance.choice([0, 1, 40])))
            await buffer.apply([types.TextEdit(shown, chance.choice(["", "\n\n", "x", "\ntap #1\n", '"']))])
        params = types.SemanticTokensDeltaParams(buffer.id, result_id)
        delta = await client.text_document_semantic_tokens_full_delta_async(params)
        for edit in delta.edits:
            data[edit.start : edit.start + edit.delete_count] = edit.data
        result_id = delta.result_id
        await twin.replace(twin.text, buffer.text)
        assert data == list(
            (await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(twin.id))).data
        )


@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        ("textDocument/hover", {"textDocument": {"uri": "untitled:1"}}, -32602),
        (
            "textDocument/hover",
            {"textDocument": {"uri": "a"}, "position": {"line": -1, "character": 0}},
            -32602,
        ),
        ("mgn/status", {}, -32602),
        ("mgn/nothing", {}, -32601),
    ],
)
async def test_a_bad_request_gets_an_error_for_an_answer(unstarted, method, params, code):
    await unstarted.editor.start("neovim")
    unstarted.protocol.get_message_type = lambda method: None
    with pytest.raises(JsonRpcException) as refusal:
        await unstarted.protocol.send_request_async(method, params)
    assert refusal.value.code == code


async def test_real_games_are_valid_and_a_lost_draw_is_found(client):
    games = sorted((shared_data() / "games").glob("*.mgn"))
    assert len(games) == 30
    for path in games:
        assert [
            found for found in (await client.editor.open(read(path))).diagnostics if found.severity == 1
        ] == []

    buffer = await client.editor.open(read(shared_data() / "games" / "brawl-1.mgn"))
    draw = next(line for line in buffer.lines[buffer.find("keyframe T5").line :] if " draw #" in line)
    await buffer.replace(f"{draw}\n", "")
    [(line, code)] = buffer.codes
    assert (code, line) == ("keyframe-mismatch", buffer.find("keyframe T6").line + 3)
    await buffer.replace("keyframe T6", "gap\nkeyframe T6")
    assert buffer.codes == []
