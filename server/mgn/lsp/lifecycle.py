"""Starting up, settings, and keeping documents in step with the editor."""

import threading
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types

from mgn.lsp.positions import ENCODINGS
from mgn.lsp.protocol import Job
from mgn.lsp.session import OpenDocument, Session, document_feature, feature

if TYPE_CHECKING:
    from mgn.cards import CardIndex


@feature(types.INITIALIZE)
def initialize(session: Session, params: types.InitializeParams) -> None:
    chosen = session.protocol.workspace.position_encoding
    session.encoding = ENCODINGS[getattr(chosen, "value", None) or str(chosen)]
    options = params.initialization_options or {}
    cards = options.get("cards") or "" if isinstance(options, dict) else None
    if not isinstance(cards, str):
        session.warn('MGN: the options are not of the form {"cards": "PATH"}, so the defaults apply')
        options, cards = {}, ""
    session.one_fold_per_line = options.get("oneFoldPerLine") is True
    session.card_source = cards


def _load_cards(session: Session) -> None:
    """Runs on a thread of its own, since a file that is new to us takes seconds to index."""
    from mgn.cards import CardDataError, open_cards

    source = None
    if session.card_source:
        source = Path(session.protocol.workspace.root_path or "", Path(session.card_source).expanduser())
    try:
        cards = open_cards(source)
    except CardDataError as error:
        session.protocol.call_soon(partial(session.warn, f"MGN works without card data: {error}"))
    else:
        if cards is not None:
            session.protocol.call_soon(partial(_use_cards, session, cards))


def _use_cards(session: Session, cards: "CardIndex") -> None:
    session.cards = cards
    for opened in session.documents.values():
        session.protocol.start_job(_check_names(opened, cards))


def _near_miss(cards: "CardIndex", name: str) -> str | None:
    """A damaged index must not cost the diagnostics."""
    from mgn.cards import CardDataError

    try:
        return cards.near_miss(name)
    except CardDataError:
        return None


def _check_names(opened: OpenDocument, cards: "CardIndex") -> Job:
    for _ in opened.diagnostics.check_names(partial(_near_miss, cards)):
        yield
        if opened.session.documents.get(opened.uri) is not opened:
            return
    if any(opened.diagnostics.hints(0, len(opened.document.lines))):
        opened.publish_diagnostics()


@feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(session: Session, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    opened = session.documents[item.uri] = OpenDocument(session, item.uri, item.version, item.text)
    opened.publish_diagnostics()
    if session.cards is not None:
        session.protocol.start_job(_check_names(opened, session.cards))
    elif not session.has_sought_cards:
        # After the first diagnostics, so that card data adds nothing to start-up.
        session.has_sought_cards = True
        threading.Thread(target=_load_cards, args=(session,), daemon=True).start()


@document_feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(opened: OpenDocument, params: types.DidChangeTextDocumentParams) -> None:
    for change in params.content_changes:
        opened.change(getattr(change, "range", None), change.text)
    opened.version = params.text_document.version
    opened.publish_diagnostics()


@document_feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(opened: OpenDocument, params: types.DidCloseTextDocumentParams) -> None:
    del opened.session.documents[opened.uri]
    opened.revision += 1
    opened.session.protocol.publish(
        types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, {"uri": opened.uri, "diagnostics": []}
    )


@feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
@feature(types.TEXT_DOCUMENT_DID_SAVE)
def ignore(session: Session, params: object) -> None:
    """Editors send these unasked, and pygls would log each as unknown."""
