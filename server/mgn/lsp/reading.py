"""Requests that read a document."""

from functools import partial

from lsprotocol import types

from mgn.ide import navigation, structure
from mgn.ide.card_text import card_text
from mgn.ide.hover import hover
from mgn.ide.status import status_at
from mgn.lsp.session import Json, OpenDocument, document_feature

SYMBOL_KINDS = {
    "match": types.SymbolKind.Namespace,
    "game": types.SymbolKind.Class,
    "turn": types.SymbolKind.Event,
}


@document_feature(types.TEXT_DOCUMENT_HOVER)
def on_hover(opened: OpenDocument, params: types.HoverParams) -> Json | None:
    cards = opened.session.cards
    found = hover(
        opened.document, *opened.point(params.position), partial(card_text, cards) if cards else None
    )
    if found is None:
        return None
    contents = {"contents": {"kind": "markdown", "value": found.markdown}}
    return {**contents, "range": opened.range(found.place)} if found.place else contents


@document_feature(types.TEXT_DOCUMENT_DEFINITION)
def on_definition(opened: OpenDocument, params: types.DefinitionParams) -> Json | None:
    place = navigation.definition(opened.document, *opened.point(params.position))
    return place and opened.location(place)


@document_feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def on_symbols(opened: OpenDocument, params: types.DocumentSymbolParams) -> list[Json]:
    def convert(symbol: structure.Symbol) -> Json:
        return {
            "name": symbol.name,
            "kind": SYMBOL_KINDS[symbol.kind],
            "range": opened.whole_lines(symbol.line, symbol.last_line),
            "selectionRange": opened.whole_lines(symbol.line, symbol.line),
            "children": [convert(child) for child in symbol.children],
        }

    return [convert(symbol) for symbol in structure.symbols(opened.document)]


@document_feature(types.TEXT_DOCUMENT_FOLDING_RANGE)
def on_folds(opened: OpenDocument, params: types.FoldingRangeParams) -> list[Json]:
    folds = structure.folds(opened.document, opened.session.one_fold_per_line)
    return [{"startLine": first, "endLine": last} for first, last in folds]


@document_feature("mgn/status")
def on_status(opened: OpenDocument, params: Json) -> Json:
    status = status_at(opened.document, opened.point(params["position"])[0])
    return {**status._asdict(), "players": [standing._asdict() for standing in status.players]}


@document_feature("mgn/keyframe")
def on_keyframe(opened: OpenDocument, params: Json) -> Json | None:
    place = navigation.neighbouring_keyframe(
        opened.document, opened.point(params["position"])[0], params["count"]
    )
    return place and opened.location(place)


@document_feature("mgn/turns")
def on_turns(opened: OpenDocument, params: Json) -> list[Json]:
    return [
        turn._asdict()
        for turn in navigation.turns_of_game(opened.document, opened.point(params["position"])[0])
    ]
