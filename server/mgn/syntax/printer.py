"""The canonical spelling of a line, and of the phrases that tools write."""

from collections.abc import Iterable, Sequence

from mgn.syntax import limits
from mgn.syntax.lines import Attributes, Counters, Tag
from mgn.syntax.memo import Memo
from mgn.syntax.parser import parse_line
from mgn.syntax.spans import Span, line_end, read_spans
from mgn.syntax.spelling import quote
from mgn.syntax.times import parse_elapsed


def spell_range(ids: range) -> str:
    return f"#{ids[0]}" if len(ids) == 1 else f"#{ids[0]}..#{ids[-1]}"


def spell_objects(objects: Iterable[tuple[range, str]]) -> str:
    """Objects in the order given, each with the text that follows its id (empty for a bare id)."""
    runs: list[tuple[range, str]] = []
    for ids, details in objects:
        if runs and not details and not runs[-1][1] and runs[-1][0].stop == ids.start:
            runs[-1] = (range(runs[-1][0].start, ids.stop), "")
        else:
            runs.append((ids, details))
    parts: list[str] = []
    after_details = False
    for ids, details in runs:
        if parts:
            parts.append(", " if details or after_details else " ")
        parts.append(f"{spell_range(ids)} {details}" if details else _spell_bare(ids))
        after_details = bool(details)
    return "".join(parts)


def _spell_bare(ids: range) -> str:
    if len(ids) == 1:
        return f"#{ids[0]}"
    pieces = (ids[start : start + limits.RANGE_IDS] for start in range(0, len(ids), limits.RANGE_IDS))
    return " ".join(f"#{piece[0]} #{piece[1]}" if len(piece) == 2 else spell_range(piece) for piece in pieces)


def spell_attribute(key: str, value: str) -> str:
    return f"{key}={value}" if value else key


def spell_counters(counters: Counters) -> str:
    return f"({', '.join(f'{count} {kind}' for kind, count in sorted(counters.items()))})" if counters else ""


def spell_details(name: str | None, attributes: Attributes, counters: Counters) -> str:
    """What follows an id: `"Grizzly Bears" tapped (1 +1/+1)`."""
    parts = [] if name is None else [quote(name)]
    if attributes:
        parts += [spell_attribute(key, value) for key, value in sorted(attributes.items())]
    if counters:
        parts.append(spell_counters(counters))
    return " ".join(parts)


def spell_tag(name: str, value: str) -> str:
    return f"[{name} {quote(value)}]"


def spell_turn(turn: int) -> str:
    return f"T{turn}" if turn else "pregame"


def spell_head(turn: int, active: str | None, unsure: bool = False) -> str:
    return f"keyframe {spell_turn(turn)}{f' {active}' if turn else ''}{' unsure' if unsure else ''}"


def format_line(text: str) -> str:
    """A line in the canonical spelling, with its comment and line end. An unreadable line is kept."""
    first, space, rest = text.partition(" ")
    if space and "0" <= text < ":" and len(text) < limits.LINE_CHARACTERS // 4 and parse_elapsed(first):
        # One time stands for all, so that equal events share a place in the cache.
        return first + _FORMATTED[f"0:00 {rest}"][4:]
    return _FORMATTED[text]


def _format(text: str) -> str:
    spans, is_readable = read_spans(text)
    if not is_readable:
        return text
    comment = ""
    if spans and spans[-1].role == "comment":
        comment, spans = spans[-1].token.text, spans[:-1]
    opening = spans[0].token.word if spans else ""
    if opening == "[" and type(tag := parse_line(text)[1]) is Tag:
        code = spell_tag(tag.name, tag.value)
    else:
        code = _spell_phrases(_phrases(text, spans), marks_follow_objects=opening == "|")
    formatted = f"{code} {comment}" if code and comment else code or comment
    return text if len(formatted) > limits.LINE_CHARACTERS else formatted + line_end(text)


_FORMATTED: Memo[str, str] = Memo(_format, len, 200_000)


def _phrases(text: str, spans: Sequence[Span]) -> list[tuple[Span, str]]:
    """Joins `key=value` and `(counters)` into one phrase each, led by its first token."""
    phrases: list[tuple[Span, str]] = []
    glue: str | None = None
    in_counters = False
    for index, span in enumerate(spans):
        word = span.token.word
        spelt = span.token.text
        if span.role == "time":
            spelt = text[span.start : span.end]
        elif span.role == "turn" and word != "pregame":
            spelt = spell_turn(int(word[1:]))
        gives_value = word == "=" and (
            spans[index - 1].role == "attribute" or spans[index + 1].role == "time"
        )
        if word == ")" or gives_value:
            glue = ""
        if glue is None:
            phrases.append((span, spelt))
        else:
            phrases[-1] = (phrases[-1][0], phrases[-1][1] + glue + spelt)
        in_counters = word == "(" or (in_counters and word != ")")
        if word == "(" or gives_value:
            glue = ""
        elif in_counters:
            glue = ", " if span.role == "counter" else " "
        else:
            glue = None
    return phrases


def _spell_phrases(phrases: list[tuple[Span, str]], marks_follow_objects: bool) -> str:
    parts: list[str] = []
    objects: list[tuple[range, str]] = []
    for span, spelt in phrases:
        is_mark = marks_follow_objects and (span.role == "attribute" or span.token.word == "(")
        if span.role == "object":
            objects.append((span.token.value, ""))
        elif objects and (span.role == "name" or is_mark):
            ids, details = objects[-1]
            objects[-1] = (ids, f"{details} {spelt}" if details else spelt)
        else:
            if objects:
                parts.append(spell_objects(objects))
                objects = []
            parts.append(spelt)
    if objects:
        parts.append(spell_objects(objects))
    return " ".join(parts)
