"""A step's line in a player's words, with names in place of ids."""

from collections.abc import Iterator
from itertools import pairwise

from mgn.board.looks import LONGEST_TEXT, face_of, shown
from mgn.board.steps import Step
from mgn.syntax.lines import Event
from mgn.syntax.spans import Span, code_spans
from mgn.syntax.spelling import counted, unquote
from mgn.syntax.vocabulary import STEPS

Piece = tuple[str, str]
"""A role (`plain`, `player`, `card`, `quote`, `source` or `time`) and a text."""

_MOST_TOKENS = 80
_AFTER_PLAYER = {"priority": "gets priority", "control": "gains control of", "look": "looks at"}
_AFTER_PLAYER |= {
    "attach": "attaches",
    "detach": "detaches",
    "vanish": "removes",
    "effect": "starts the effect",
}
_UNINFLECTED = ("life", "stack", "gap", "result")
_CLAUSES = {"targets": "targeting", "tapping": "tapping", "eot": "end of turn", "no-tap": "without tapping"}


def _name(step: Step, object_id: int) -> str | None:
    known = (step.state.objects.get(object_id), step.redrawn.get(object_id))
    return next((face for held in known if held and (face := face_of(held))), None)


def _objects(step: Step, span: Span, following: Span | None) -> Iterator[tuple[str, int]]:
    ids = span.token.value
    if following is not None and following.role == "name":
        name = shown(unquote(following.token.text))
        yield _name(step, ids[0]) or name, len(ids)
    elif ids[0] in step.state.objects or ids[0] in step.redrawn:
        yield from ((_name(step, one) or "", 1) for one in ids)
    else:
        yield span.token.text, 1


def _listed(counts: dict[str, int]) -> Iterator[Piece]:
    for index, (name, count) in enumerate(counts.items()):
        if index == 8:
            yield "plain", f" and {sum(list(counts.values())[index:]):,} more"
            break
        yield "plain", ", " if index else " "
        if name:
            yield "card", name if count == 1 else f"{name} ×{count:,}"
        else:
            yield "plain", "a card" if count == 1 else counted(count, "card")
    counts.clear()


def _word(step: Step, event: Event, span: Span) -> Piece:
    token = span.token
    if span.role == "player":
        return "player", token.text.upper()
    if span.role == "ability":
        name = None if token.value[0] is None else _name(step, token.value[0])
        return ("card", f"{name}’s ability") if name else ("plain", "an ability")
    if token.kind == "string":
        return "quote", shown(unquote(token.text), LONGEST_TEXT)
    if span.role == "verb" and event.player and event.verb not in _UNINFLECTED:
        return "plain", _AFTER_PLAYER.get(event.verb, f"{event.verb}s")
    return "plain", shown(_CLAUSES.get(token.word, token.text))


def _event_pieces(step: Step, event: Event, spans: tuple[Span, ...]) -> Iterator[Piece]:
    counts: dict[str, int] = {}
    is_glued = False
    for span, following in pairwise((*spans[:_MOST_TOKENS], None)):
        assert span is not None
        if span.role == "object" and not is_glued:
            for name, count in _objects(step, span, following):
                counts[name] = counts.get(name, 0) + count
        elif span.role != "name":
            yield from _listed(counts)
            text = span.token.text
            is_assignment = text == "=" and not (following and following.at == event.total_at)
            if not (is_glued or is_assignment or text == ")"):
                yield "plain", " "
            yield ("plain", "→") if text == "=" and not is_assignment else _word(step, event, span)
            is_glued = is_assignment or text == "("
    yield from _listed(counts)
    if len(spans) > _MOST_TOKENS:
        yield "plain", " …"


def caption(step: Step) -> list[Piece]:
    event, state = step.read, step.state
    if step.is_keyframe:
        if not state.turn:
            return [("plain", "Before the first turn")]
        whose = [("plain", " for "), ("player", state.active)] if state.active else []
        return [("plain", f"Turn {state.turn} begins"), *whose]
    if type(event) is not Event:
        return [("source", shown(step.text.strip(), LONGEST_TEXT))]
    spans = code_spans(step.text)
    time = [("time", shown(spans[0].token.text))] if spans[0].role == "time" else []
    if event.verb == "step":
        return [*time, ("plain", STEPS[event.word])]
    pieces: list[Piece] = []
    for role, text in _event_pieces(step, event, spans[len(time) :]):
        if role == "plain" and pieces and pieces[-1][0] == "plain":
            pieces[-1] = role, pieces[-1][1] + text
        else:
            pieces.append((role, text))
    opening = pieces[0][1].lstrip()
    return [*time, *([("plain", opening[0].upper() + opening[1:])] if opening else []), *pieces[1:]]
