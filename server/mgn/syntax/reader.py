"""A cursor over one line's tokens, with the phrases that events and rows share."""

from collections.abc import Iterable
from typing import NoReturn

from mgn.syntax.lines import (
    NO_ATTRIBUTES,
    NO_COUNTERS,
    AbilityRef,
    Attributes,
    Counters,
    EffectRef,
    ObjectRef,
    PlayerRef,
    Reading,
    Ref,
    Role,
)
from mgn.syntax.spelling import did_you_mean, nearest, shortened
from mgn.syntax.times import Time, parse_elapsed
from mgn.syntax.tokens import Token
from mgn.syntax.verbs import Slot
from mgn.syntax.vocabulary import ATTRIBUTES, CLAUSES

_EXAMPLES = {
    "object": "an object such as `#12`",
    "player": "a player such as `P1`",
    "ability": "an ability such as `^12`",
    "effect": "an effect such as `e1`",
}


class ParseError(Exception):
    def __init__(self, message: str, at: int, suggestion: str | None = None) -> None:
        self.message = message + did_you_mean(suggestion)
        self.at = at
        self.suggestion = suggestion


def one_of(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


class Reader:
    __slots__ = ("at", "players", "roles", "tokens", "unknown_attributes")

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0
        self.players = 0
        self.roles: dict[int, Role] = {}
        """What each token turned out to be, where its kind alone does not say."""
        self.unknown_attributes: tuple[int, ...] = ()

    def fail(self, expected: str, known: Iterable[str] = ()) -> NoReturn:
        token = self.tokens[self.at]
        if token.kind == "broken":
            raise ParseError(token.value, self.at)
        written = token.value if token.kind == "word" else token.text
        found = "the line ends" if token.kind == "end" else f"found `{shortened(written)}`"
        suggestion = nearest(token.word, known) if token.kind == "word" else None
        raise ParseError(f"Expected {expected}, but {found}", self.at, suggestion)

    def take(self, kind: str, expected: str) -> Token:
        token = self.tokens[self.at]
        if token.kind != kind:
            self.fail(expected)
        self.at += 1
        return token

    def take_as(self, role: Role) -> Token:
        at = self.at
        self.roles[at] = role
        self.at = at + 1
        return self.tokens[at]

    def skip(self, punctuation: str) -> None:
        if self.tokens[self.at].word != punctuation:
            self.fail(f"`{punctuation}`")
        self.at += 1

    def finish(self, known: Iterable[str] = ()) -> None:
        if self.tokens[self.at].kind != "end":
            self.fail("the end of the line", known)

    def player(self, expected: str = _EXAMPLES["player"]) -> str:
        token = self.take("player", expected)
        self.players |= token.value
        return token.text

    def integer(self, expected: str) -> int:
        value: int = self.take(
            "signed" if self.tokens[self.at].kind == "signed" else "number", expected
        ).value
        return value

    def time(self, expected: str = "a time such as `24:51`") -> Time:
        time = parse_elapsed(self.tokens[self.at].text)
        if time is None:
            self.fail(expected)
        self.take_as("time")
        return time

    def refs(self, slot: Slot) -> list[Ref]:
        tokens, at, kinds = self.tokens, self.at, slot.kinds
        refs: list[Ref] = []
        while (token := tokens[at]).kind in kinds:
            if token.kind == "object":
                following = tokens[at + 1]
                if following.kind == "string":
                    refs.append(ObjectRef(at, token.value, following.value, NO_ATTRIBUTES, NO_COUNTERS))
                    at += 1
                else:
                    refs.append(ObjectRef(at, token.value, None, NO_ATTRIBUTES, NO_COUNTERS))
            elif token.kind == "player":
                self.players |= token.value
                refs.append(PlayerRef(at, token.text))
            elif token.kind == "ability":
                refs.append(AbilityRef(at, token.value[0], token.value[1], NO_ATTRIBUTES, NO_COUNTERS))
            else:
                refs.append(EffectRef(at, token.value))
            at += 1
            if not slot.many:
                if token.kind == "object" and len(token.value) > 1:
                    self.fail("one object")
                break
        self.at = at
        return refs

    def fail_for_refs(self, slot: Slot) -> NoReturn:
        if "object" in slot.kinds and self.tokens[self.at].kind == "string":
            name = shortened(self.tokens[self.at].text)
            raise ParseError(f"A card's name needs its id in front, as in `#12 {name}`", self.at)
        self.fail(
            one_of([*(_EXAMPLES[kind] for kind in slot.kinds), *(f"`{w}`" for w in slot.words)]), slot.words
        )

    def at_free_word(self) -> bool:
        token = self.tokens[self.at]
        return token.kind == "word" and token.word not in CLAUSES

    def attribute_name(self) -> str:
        at = self.at
        key = self.tokens[at].word
        if key not in ATTRIBUTES and not key.startswith("x-"):
            self.unknown_attributes += (at,)
        self.roles[at] = "attribute"
        self.at = at + 1
        return key

    def attribute(self, others: Attributes) -> Attributes:
        """Reads one attribute and adds it to the others. Of a repeated key the first counts."""
        key, value = self.attribute_name(), ""
        if self.tokens[self.at].word == "=":
            self.at += 1
            value = self._attribute_value()
        if key == "owner" and self.tokens[self.at - 1].kind != "player":
            raise ParseError("`owner` is a player, as in `owner=P2`", self.at - 1)
        return others if key in others else {**others, key: value}

    def _attribute_value(self) -> str:
        token = self.tokens[self.at]
        if token.kind == "player":
            return self.player()
        if token.kind in ("word", "effect", "pair"):
            return self.take_as("value").text
        if token.kind in ("number", "signed"):
            return str(self.take_as("value").value)
        if token.kind != "string" and not (token.kind == "object" and len(token.value) == 1):
            self.fail("a value: a number, a word, a string, an id, a player or `3/3`")
        self.at += 1
        return token.text

    def counter_kind(self) -> str:
        token = self.tokens[self.at]
        is_boost = token.kind == "pair" and all(part[0] in "+-" for part in token.text.split("/"))
        if not is_boost and not self.at_free_word():
            self.fail("a kind of counter such as `+1/+1` or `loyalty`")
        return self.take_as("counter").text

    def counters(self, others: Counters) -> Counters:
        """Reads `(2 +1/+1, 1 stun)` and adds it to the others. Of a repeated kind the first counts."""
        self.at += 1
        counters = dict(others)
        expected = "a number of counters, as in `(2 +1/+1)`"
        while True:
            count = self.take("number", expected).value
            counters.setdefault(self.counter_kind(), count)
            if self.tokens[self.at].word == ")":
                self.at += 1
                return {kind: count for kind, count in counters.items() if count}
            expected = "`)` or more counters"

    def marks(self) -> tuple[Attributes, Counters]:
        """The attributes and counters that stand here, in a row."""
        attributes, counters = NO_ATTRIBUTES, NO_COUNTERS
        while True:
            token = self.tokens[self.at]
            if token.kind == "word" and token.word not in CLAUSES:
                attributes = self.attribute(attributes)
            elif token.word == "(":
                counters = self.counters(counters)
            else:
                return attributes, counters

    def readings(self) -> list[Reading]:
        readings: list[Reading] = []
        while (token := self.tokens[self.at]).kind == "player" or token.word == "round":
            at = self.at
            clock = self.player() if token.kind == "player" else self.take_as("keyword").text
            self.skip("=")
            if self.tokens[self.at].text == "?":
                self.take_as("time")
                readings.append(Reading(at, clock, None))
            else:
                readings.append(Reading(at, clock, self.time("a reading such as `24:51`, or `?`")))
        if not readings:
            self.fail("a reading such as `P1=24:51` or `round=46:31`", ["round"])
        return readings
