"""Requests that help to write: completion, signatures, code actions, rename and formatting."""

import re
from collections.abc import Iterator
from itertools import chain, count, islice

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from mgn.ide.actions import authoring_actions, quick_fixes
from mgn.ide.completion import Completion, complete
from mgn.ide.data import Action, Place
from mgn.ide.formatting import format_edits
from mgn.ide.offers import Offer
from mgn.ide.references import CannotRename, rename, rename_target
from mgn.ide.signature import signature
from mgn.lsp.protocol import ContentModified, Job
from mgn.lsp.session import Json, OpenDocument, Session, document_feature, feature
from mgn.recording.diagnostic import Diagnostic
from mgn.syntax.spelling import printable, shortened

_ITEM_KINDS = {
    "verb": types.CompletionItemKind.Function,
    "word": types.CompletionItemKind.Keyword,
    "player": types.CompletionItemKind.Class,
    "object": types.CompletionItemKind.Variable,
    "name": types.CompletionItemKind.Value,
    "attribute": types.CompletionItemKind.Property,
    "snippet": types.CompletionItemKind.Snippet,
}
_ACTION_KINDS = [types.CodeActionKind.QuickFix, types.CodeActionKind.Refactor]
_ACTION_KEYS = count()


def _markdown(text: str) -> Json:
    return {"kind": "markdown", "value": text}


def _insertion(offer: Offer, has_snippets: bool) -> tuple[str, bool]:
    """The text, and whether it is a snippet. Neovim inserts only the first word of any other text."""
    if not has_snippets:
        return offer.text.replace("$1", "") if offer.is_snippet else offer.text, False
    if offer.is_snippet or " " not in offer.text:
        return offer.text, offer.is_snippet
    return re.sub(r"[\\$}]", r"\\\g<0>", offer.text), True


def _item(offer: Offer, order: int, found: Completion, replaced: Json, has_snippets: bool) -> Json:
    label = shortened(printable(offer.label or offer.text), 100)
    text, is_snippet = _insertion(offer, has_snippets)
    # The server has done the matching, by card name too; this keeps the editor from undoing it.
    searched = offer.found_by or label
    item = {
        "label": label,
        "kind": _ITEM_KINDS[offer.kind],
        "sortText": f"{order:03}",
        "filterText": searched if searched.startswith(found.typed) else f"{found.typed} {searched}",
        "textEdit": {"range": replaced, "newText": text},
    }
    if is_snippet:
        item["insertTextFormat"] = types.InsertTextFormat.Snippet
    if offer.detail:
        item["detail"] = printable(offer.detail)
    if offer.help:
        item["documentation"] = _markdown(offer.help)
    return item


@document_feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[*' #^["=']))
def on_completion(opened: OpenDocument, params: types.CompletionParams) -> Json | None:
    session, (line, column) = opened.session, opened.point(params.position)
    found = complete(opened.document, line, column, session.cards.complete if session.cards else None)
    if found is None:
        return None
    has_snippets = bool(session.supports("text_document.completion.completion_item.snippet_support"))
    offers = [
        offer for offer in found.offers if has_snippets or not (offer.is_snippet and offer.kind == "snippet")
    ]
    replaced = opened.range(Place(line, found.start, found.end))
    items = [_item(offer, order, found, replaced, has_snippets) for order, offer in enumerate(offers)]
    return {"isIncomplete": True, "items": items}


@document_feature(types.TEXT_DOCUMENT_SIGNATURE_HELP, types.SignatureHelpOptions(trigger_characters=[" "]))
def on_signature(opened: OpenDocument, params: types.SignatureHelpParams) -> Json | None:
    line, column = opened.point(params.position)
    found = signature(opened.document.lines[line], column)
    if found is None:
        return None
    parameters = [{"label": columns} for columns in found.parameters]
    return {
        "signatures": [
            {"label": found.label, "documentation": _markdown(found.help), "parameters": parameters}
        ],
        "activeSignature": 0,
        "activeParameter": len(parameters) if found.active is None else found.active,
    }


def _diagnostics_at(opened: OpenDocument, shown: types.Range) -> list[Diagnostic]:
    """Those of the lines, with the ones under the cursor first."""
    first, stop = opened.lines_of(shown)
    start, end = opened.point(shown.start), opened.point(shown.end)
    found = list(
        islice(chain(opened.diagnostics.between(first, stop), opened.diagnostics.hints(first, stop)), 200)
    )
    return sorted(found, key=lambda one: (one.line, one.end) < start or (one.line, one.start) > end)


@document_feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(_ACTION_KINDS, resolve_provider=True)
)
def on_actions(opened: OpenDocument, params: types.CodeActionParams) -> list[Json]:
    wanted = [f"{getattr(kind, 'value', kind)}." for kind in params.context.only or ()]

    def is_wanted(kind: str) -> bool:
        return not wanted or any(f"{kind}.".startswith(prefix) or prefix == "." for prefix in wanted)

    offered: Iterator[tuple[Action, Diagnostic | None]] = chain(
        quick_fixes(opened.document, _diagnostics_at(opened, params.range) if is_wanted("quickfix") else []),
        (
            (action, None)
            for action in authoring_actions(opened.document, opened.point(params.range.start)[0])
        ),
    )
    # An editor asks at each move of the cursor, only to show its light bulb.
    resolvable = opened.session.supports("text_document.code_action.resolve_support.properties") or ()
    may_wait = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic and "edit" in resolvable
    revision, waiting = opened.caches.get("actions", (None, {}))
    if revision != opened.revision or len(waiting) > 200:
        waiting = {}
        opened.caches["actions"] = opened.revision, waiting
    answers = []
    for action, found in offered:
        if not is_wanted(action.kind):
            continue
        answer: Json = {"title": action.title, "kind": action.kind}
        if found is not None:
            answer |= {"diagnostics": [opened.diagnostic(found)], "isPreferred": action.is_safe}
        if may_wait and callable(action.edits):
            key = next(_ACTION_KEYS)
            waiting[key] = action
            answers.append(answer | {"data": {"uri": opened.uri, "key": key}})
        elif edits := action.worked_out():
            answers.append(answer | {"edit": opened.workspace_edit(edits)})
    return answers


@feature(types.CODE_ACTION_RESOLVE)
def on_resolve_action(session: Session, action: types.CodeAction) -> Json | types.CodeAction:
    if not isinstance(action.data, dict):
        return action
    opened = session.documents.get(action.data.get("uri", ""))
    revision, waiting = opened.caches.get("actions", (None, {})) if opened else (None, {})
    if opened is None or revision != opened.revision or action.data.get("key") not in waiting:
        raise ContentModified
    edit = opened.workspace_edit(waiting[action.data["key"]].worked_out())
    return {"title": action.title, "kind": action.kind, "edit": edit}


@document_feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def on_prepare_rename(opened: OpenDocument, params: types.PrepareRenameParams) -> Json | None:
    target = rename_target(opened.document, *opened.point(params.position))
    return {"range": opened.range(target[0]), "placeholder": target[1]} if target else None


@document_feature(types.TEXT_DOCUMENT_RENAME)
def on_rename(opened: OpenDocument, params: types.RenameParams) -> Json:
    try:
        return opened.workspace_edit(rename(opened.document, *opened.point(params.position), params.new_name))
    except CannotRename as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed) from None


@document_feature(types.TEXT_DOCUMENT_FORMATTING)
def on_format(opened: OpenDocument, params: types.DocumentFormattingParams) -> Job:
    return opened.listed(edit and opened.text_edit(edit) for edit in format_edits(opened.document))


@document_feature(types.TEXT_DOCUMENT_RANGE_FORMATTING)
def on_format_range(opened: OpenDocument, params: types.DocumentRangeFormattingParams) -> Job:
    first, stop = opened.lines_of(params.range)
    # A selection of whole lines ends at the start of the next.
    stop -= stop - first > 1 and opened.point(params.range.end)[1] == 0
    return opened.listed(
        edit and opened.text_edit(edit) for edit in format_edits(opened.document, first, stop)
    )
