"""Tokens with their columns and roles, worked out only for a line that is shown or pointed at."""

from typing import NamedTuple

from mgn.syntax import limits
from mgn.syntax.lines import TIME_TOKEN, Role, Unreadable
from mgn.syntax.memo import Memo
from mgn.syntax.parser import read_tokens
from mgn.syntax.reader import Reader
from mgn.syntax.tokens import END, TOKEN, TOKENS, Token

_ROLE_OF_KIND: dict[str, Role] = {
    "player": "player",
    "object": "object",
    "ability": "ability",
    "effect": "effect",
    "number": "number",
    "signed": "number",
    "punctuation": "punctuation",
    "comment": "comment",
}


class Span(NamedTuple):
    """Columns count code points from 0."""

    start: int
    end: int
    at: int
    role: Role
    token: Token


def read_spans(text: str) -> tuple[tuple[Span, ...], bool]:
    """A line's tokens, and whether the line can be read."""
    matches = list(TOKEN.finditer(text, 0, limits.LINE_CHARACTERS))
    tokens = [TOKENS[match[0]] for match in matches]
    timed = bool(matches) and "0" <= matches[0][0] < ":"
    has_comment = bool(tokens) and tokens[-1].kind == "comment"
    reader = Reader([*tokens[timed : len(tokens) - has_comment], END])
    is_readable = type(read_tokens(reader, timed)) is not Unreadable and not (
        timed and tokens[0].kind == "limit"
    )
    roles = reader.roles
    roles[TIME_TOKEN] = "time"
    spans: list[Span] = []
    role: Role = "unknown"
    for at, token in enumerate(tokens, -timed):
        if at in roles:
            role = roles[at]
            role = (
                "punctuation"
                if token.word == "="
                else "gap"
                if token.word == "gap" and role == "verb"
                else role
            )
        elif token.kind == "string":
            role = "name" if role == "object" else "string"
        elif token.kind == "broken" and token.text[0] in '"“':
            role = "string"
        else:
            role = _ROLE_OF_KIND.get(token.kind, "unknown")
        spans.append(tuple.__new__(Span, (*matches[at + timed].span(), at, role, token)))
    return tuple(spans), is_readable and len(text.rstrip("\r\n")) <= limits.LINE_CHARACTERS


_SPANS: Memo[str, tuple[Span, ...]] = Memo(lambda text: read_spans(text)[0], len, 150_000)
spans_of = _SPANS.__getitem__


def span_at(text: str, column: int) -> Span | None:
    """The token under a cursor, or else the one that ends at it."""
    touching = [span for span in spans_of(text) if span.start <= column <= span.end]
    return touching[-1] if touching else None


def span_by_index(text: str, at: int) -> Span | None:
    spans = spans_of(text)
    index = at - spans[0].at if spans else -1
    return spans[index] if 0 <= index < len(spans) else None


def code_spans(text: str) -> tuple[Span, ...]:
    """A line's tokens without its comment."""
    spans = spans_of(text)
    return spans[:-1] if spans and spans[-1].role == "comment" else spans


def _token_columns(text: str) -> tuple[list[tuple[int, int]], bool]:
    """Of the tokens before the comment, and whether the first is a time. This needs no parsing."""
    found = [match.span() for match in TOKEN.finditer(text, 0, limits.LINE_CHARACTERS)]
    if found and text[found[-1][0]] == ";":
        found.pop()
    return found, bool(found) and "0" <= text[found[0][0]] <= "9"


_TOKEN_COLUMNS: Memo[str, tuple[list[tuple[int, int]], bool]] = Memo(_token_columns, len, 100_000)


def columns(text: str, first: int | None, last: int | None = None) -> tuple[int, int]:
    """The columns of the tokens `first` to `last`: of all for None, and of the final one past the end."""
    found, timed = _TOKEN_COLUMNS[text]
    if not found:
        return 0, min(len(text.rstrip("\r\n")), limits.LINE_CHARACTERS)
    if first is None:
        return found[0][0], found[-1][1]
    final = len(found) - 1
    return found[min(first + timed, final)][0], found[min((first if last is None else last) + timed, final)][
        1
    ]


def line_end(text: str) -> str:
    return text[len(text.rstrip("\r\n")) :]
