"""Following an object or effect through its game, and renaming it."""

import re
from collections.abc import Iterator

from mgn.ide.data import Edit, Place
from mgn.ide.edits import replacing
from mgn.ide.objects import Identity, identity_at, is_created, is_listed, mentions
from mgn.recording.document import Document
from mgn.recording.outline import game_lines
from mgn.syntax.printer import spell_objects
from mgn.syntax.spans import Span, code_spans, span_by_index
from mgn.syntax.spelling import quote, same_name, unquote


class CannotRename(Exception):
    pass


def _occurrences(document: Document, line: int, identity: Identity) -> Iterator[tuple[int, Span]]:
    for number in game_lines(document, line):
        for span in mentions(document.lines[number], identity):
            yield number, span


def references(document: Document, line: int, column: int) -> Iterator[tuple[Place, bool]]:
    """Each place, and whether a row lists the thing there or an event creates it."""
    pointed = identity_at(document.lines[line], column)
    for number, span in _occurrences(document, line, pointed[0]) if pointed else ():
        text = document.lines[number]
        yield Place(number, span.start, span.end), is_listed(text, span) or is_created(text, span)


def rename_target(document: Document, line: int, column: int) -> tuple[Place, str] | None:
    """What a rename here would change, and its present text."""
    pointed = identity_at(document.lines[line], column)
    if pointed is None or not game_lines(document, line):
        return None
    identity, span = pointed
    if span.role == "name":
        return Place(line, span.start + 1, span.end - 1), span.token.value
    return Place(line, span.start, span.end), str(identity)


def rename(document: Document, line: int, column: int, new: str) -> list[Edit]:
    """On an id, gives the thing another id; on a name, gives that card another name."""
    text = document.lines[line]
    pointed = identity_at(text, column)
    if pointed is None:
        raise CannotRename("Rename works on an id or a card's name")
    identity, span = pointed
    new = new.strip()
    if span.role == "name":
        name = unquote(new) if len(new) > 1 and new[0] + new[-1] in ('""', "“”") else new
        if not name:
            raise CannotRename("A card's name cannot be empty")
        named = span_by_index(text, span.at - 1)
        assert named is not None
        return list(_renaming(document, line, named.token.value, span.token.value, name))
    number = re.fullmatch(r"[#^]?([0-9]{1,9})" if identity.kind == "object" else r"[eE]?([0-9]{1,9})", new)
    if number is None:
        raise CannotRename(f"An id is a number of at most 9 digits, as in {identity}")
    other = Identity(identity.kind, int(number[1]))
    if other == identity:
        return []
    if used := next(_occurrences(document, line, other), None):
        raise CannotRename(f"{other} is already used in this game, on line {used[0] + 1}")
    return [
        _renumbering(document.lines[number], number, span, identity, other)
        for number, span in _occurrences(document, line, identity)
    ]


def _details(text: str, span: Span) -> tuple[Span | None, list[Span]]:
    """An object's name, and in a zone row its attributes and counters."""
    following = [other for other in code_spans(text) if other.at > span.at]
    name = following.pop(0) if following and following[0].role == "name" else None
    marks: list[Span] = []
    for other in following if is_listed(text, span) else ():
        if other.role in ("object", "ability") and not (marks and marks[-1].token.word == "="):
            break
        marks.append(other)
    return name, marks


def _split(text: str, line: int, span: Span, inner: range, new_ids: range, new_name: str | None) -> Edit:
    """Changes some ids of a range; the rest keep its name and marks."""
    name, marks = _details(text, span)
    spelt_marks = text[marks[0].start : marks[-1].end] if marks else ""
    old = f"{name.token.text if name else ''} {spelt_marks}".strip()
    new = old if new_name is None else f"{quote(new_name)} {spelt_marks}".strip()
    ids = span.token.value
    parts = [(range(ids.start, inner.start), old), (new_ids, new), (range(inner.stop, ids.stop), old)]
    end = (marks[-1] if marks else name or span).end
    return replacing(line, span.start, end, spell_objects(part for part in parts if part[0]))


def _renumbering(text: str, line: int, span: Span, old: Identity, new: Identity) -> Edit:
    if span.role == "ability":
        return replacing(line, span.start, span.end, span.token.text.replace(f"^{old.id}", f"^{new.id}", 1))
    if span.role == "effect" or len(span.token.value) == 1:
        return replacing(line, span.start, span.end, str(new))
    return _split(text, line, span, range(old.id, old.id + 1), range(new.id, new.id + 1), None)


def _renaming(document: Document, line: int, ids: range, old: str, new: str) -> Iterator[Edit]:
    for number in game_lines(document, line):
        text = document.lines[number]
        spans = code_spans(text) if '"' in text or "“" in text else ()
        faces: dict[int, Span] = {}
        for span in spans:
            own = span.token.value if span.role == "object" else range(0)
            inner = range(max(ids.start, own.start), min(ids.stop, own.stop))
            if not inner:
                continue
            name, marks = _details(text, span)
            if name and same_name(name.token.value, old):
                is_whole = inner == own
                yield (
                    replacing(number, name.start, name.end, quote(new))
                    if is_whole
                    else _split(text, number, span, inner, inner, new)
                )
            is_subject = spans[0].role != "bar" and not any(
                s.role == "clause" and s.at < span.at for s in spans
            )
            scope = (spans if is_subject else marks) if inner == own else []
            for key, value in zip(scope, scope[2:], strict=False):
                if (
                    key.token.word == "as"
                    and value.token.kind == "string"
                    and same_name(value.token.value, old)
                ):
                    faces[value.at] = value
        yield from (replacing(number, face.start, face.end, quote(new)) for face in faces.values())


def respelling(document: Document, line: int, old: str, new: str) -> list[Edit]:
    """Mends a misspelt name on every card of the game that has it. `new` is in its quotes."""
    return [
        replacing(number, span.start, span.end, new)
        for number in game_lines(document, line)
        for span in code_spans(document.lines[number])
        if span.role == "name" and same_name(span.token.value, old)
    ]
