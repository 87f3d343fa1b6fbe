"""Reads an event by its verb's declaration."""

from collections.abc import Callable
from typing import NoReturn

from mgn.syntax.lines import Event, PlayerRef
from mgn.syntax.reader import ParseError, Reader, one_of
from mgn.syntax.spelling import nearest, shortened
from mgn.syntax.verbs import VERBS, Form, Slot, Verb
from mgn.syntax.vocabulary import CLAUSES, STEPS, ZONES


def read_event(reader: Reader) -> Event:
    event = Event()
    token = reader.tokens[0]
    if token.kind == "player":
        event.player = token.text
        reader.players = token.value
        reader.at = 1
        token = reader.tokens[1]
    verb = VERBS.get(token.word)
    if verb is None:
        _fail_for_verb(reader, event)
    if verb.needs_player and event.player is None:
        reader.take_as("verb")
        raise ParseError(f"`{verb.name}` needs its player in front, as in `P1 {verb.name}`", 0)
    read_predicate(reader, event, verb)
    return event


def _fail_for_verb(reader: Reader, event: Event) -> NoReturn:
    token = reader.tokens[reader.at]
    if token.kind != "word":
        reader.fail("a verb such as `draw`, `cast` or `step`")
    if reader.tokens[reader.at + 1].kind == "end" and token.word in STEPS and event.player is None:
        raise ParseError(f"`{token.word}` is a step, not a verb", reader.at, f"step {token.word}")
    if event.player and token.word in ZONES:
        raise ParseError(f"`{token.word}` is a zone, not a verb. A keyframe's row starts with `|`", reader.at)
    suggestion = nearest(token.word, VERBS if event.player else [*VERBS, "keyframe"])
    raise ParseError(f"`{shortened(token.value)}` is not a verb", reader.at, suggestion)


def read_predicate(reader: Reader, event: Event, verb: Verb) -> None:
    """Reads from the verb to the end of the line."""
    verb_at = reader.at
    reader.roles[verb_at] = "verb"
    reader.at = verb_at + 1
    event.verb = verb.name
    for slot in verb.operands:
        _FORMS[slot.form](reader, event, slot, slot.optional)
    tokens, clauses = reader.tokens, verb.clauses
    seen: list[str] = []
    while (token := tokens[reader.at]).kind != "end":
        if (clause := clauses.get(token.word)) is not None:
            if token.word in seen:
                raise ParseError(f"`{token.word}` stands twice; each clause comes once", reader.at)
            seen.append(token.word)
            reader.roles[reader.at] = "clause"
            reader.at += 1
            _FORMS[clause.form](reader, event, clause, False)
        elif verb.takes_attributes and reader.at_free_word() and not _is_misspelt_clause(reader):
            event.attributes = reader.attribute(event.attributes)
        elif token.word == "(" and verb.takes_counters:
            event.counters = reader.counters(event.counters)
        else:
            unused = [word for word in clauses if word not in seen]
            marks = ["an attribute"] * verb.takes_attributes + ["counters"] * verb.takes_counters
            expected = one_of([*(f"`{word}`" for word in unused), *marks, "the end of the line"])
            reader.fail(f"{expected} (`{verb.usage}`)", unused)
    for word in verb.required:
        if word not in seen:
            reader.fail(f"`{word} {clauses[word].label}` (`{verb.usage}`)")
    if verb.name in _CONSTRAINED and (fault := _CONSTRAINED[verb.name](event)):
        raise ParseError(fault, event.total_at or verb_at)


def _is_misspelt_clause(reader: Reader) -> bool:
    """No reference can follow an attribute, so the fault is the word before it."""
    return reader.tokens[reader.at + 1].kind in ("object", "player", "ability")


def _refs(reader: Reader, event: Event, slot: Slot, optional: bool) -> None:
    if refs := reader.refs(slot):
        setattr(event, slot.field, refs)
    elif reader.tokens[reader.at].word in slot.words:
        event.word = reader.take_as("keyword").text
    elif not optional:
        reader.fail_for_refs(slot)


def _choice(reader: Reader, event: Event, slot: Slot, optional: bool) -> None:
    if reader.tokens[reader.at].word not in slot.words:
        reader.fail(one_of(f"`{word}`" for word in slot.words), slot.words)
    token = reader.take_as("zone" if slot.words is ZONES else "step" if slot.words is STEPS else "keyword")
    setattr(event, slot.field, token.word)


def _reason(reader: Reader, event: Event, slot: Slot, optional: bool) -> None:
    if reader.at_free_word():
        event.word = reader.take_as("value").word


def _words(reader: Reader, event: Event, slot: Slot, optional: bool) -> None:
    if not reader.at_free_word():
        reader.fail("the attributes to clear")
    cleared = []
    while reader.at_free_word():
        cleared.append(reader.attribute_name())
    event.cleared = cleared


def _kind(reader: Reader, event: Event, slot: Slot, optional: bool) -> None:
    event.word = reader.counter_kind()


def _number(reader: Reader, event: Event, slot: Slot, optional: bool) -> None:
    event.number = reader.take("number", "a number").value


def _signed(reader: Reader, event: Event, slot: Slot, optional: bool) -> None:
    event.number = reader.take("signed", "a change with its sign, such as `-3` or `+2`").value


def _integer(reader: Reader, event: Event, slot: Slot, optional: bool) -> None:
    event.total_at = reader.at
    event.total = reader.integer("the resulting life total")


def _text(reader: Reader, event: Event, slot: Slot, optional: bool) -> None:
    token = reader.tokens[reader.at]
    if not (optional and (token.kind == "end" or token.word in CLAUSES)):
        event.text = reader.take("string", "a text in quotes").value


def _time(reader: Reader, event: Event, slot: Slot, optional: bool) -> None:
    event.extension = reader.time()


def _clocks(reader: Reader, event: Event, slot: Slot, optional: bool) -> None:
    event.readings = reader.readings()


def _duration(reader: Reader, event: Event, slot: Slot, optional: bool) -> None:
    if reader.tokens[reader.at].word == "eot":
        event.until = reader.take_as("keyword").text
    else:
        event.until = reader.take("string", "`eot` or a text in quotes").text


def _flag(reader: Reader, event: Event, slot: Slot, optional: bool) -> None:
    setattr(event, slot.field, True)


_FORMS: dict[Form, Callable[[Reader, Event, Slot, bool], None]] = {
    "refs": _refs,
    "choice": _choice,
    "reason": _reason,
    "words": _words,
    "kind": _kind,
    "number": _number,
    "signed": _signed,
    "integer": _integer,
    "text": _text,
    "time": _time,
    "clocks": _clocks,
    "duration": _duration,
    "flag": _flag,
}


def _untap_fault(event: Event) -> str | None:
    if event.word and event.player is None:
        return "`untap all` needs its player in front, as in `P1 untap all`"
    return "`except` goes only with `untap all`" if event.excepted and not event.word else None


def _set_fault(event: Event) -> str | None:
    return None if event.attributes or event.targets else "`set` needs an attribute or `targets`"


def _deal_fault(event: Event) -> str | None:
    if event.total is None or sum(type(ref) is PlayerRef for ref in event.recipients) == 1:
        return None
    return "`= LIFE` needs exactly one player among those dealt damage"


def _effect_fault(event: Event) -> str | None:
    if event.refs or event.until == "eot":
        return None
    return "An effect needs an id such as `e1`, unless it lasts `until eot`"


# What a declaration cannot say: how one part of an event depends on another.
_CONSTRAINED = {"untap": _untap_fault, "set": _set_fault, "deal": _deal_fault, "effect": _effect_fault}
