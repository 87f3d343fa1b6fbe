"""Every verb, declared once. Parsing, help, completion, the grammar and the reference follow from it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from mgn.syntax.vocabulary import CREATED_KINDS, KEYWORDS, LOSS_REASONS, STEPS, ZONES

Form = Literal[
    "refs", "choice", "reason", "words", "kind", "number", "signed", "integer", "text", "time", "clocks",
    "duration", "flag",
]  # fmt: skip
Pick = Literal[
    "", "drawn", "hand", "played", "permanent", "own-permanent", "own-untapped", "own-tapped", "other-permanent",
    "untapped", "tapped", "attached", "attacker", "stack", "top-of-stack", "fresh", "hidden", "named", "public",
]  # fmt: skip


class Slot(NamedTuple):
    """One operand, or the value of one clause."""

    field: str
    """The attribute of `Event` that receives it."""
    form: Form
    label: str
    kinds: tuple[str, ...] = ()
    """For references: the token kinds that may stand here."""
    many: bool = False
    words: Mapping[str, str] = {}
    """The words to choose from; for references, a word that may stand in their place."""
    optional: bool = False
    pick: Pick = ""
    """Which objects an editor offers here."""


class Verb(NamedTuple):
    name: str
    help: str
    needs_player: bool
    operands: tuple[Slot, ...]
    clauses: Mapping[str, Slot]
    required: tuple[str, ...]
    takes_attributes: bool
    takes_counters: bool

    def usage_parts(self) -> list[tuple[str, Slot | None]]:
        """The pieces of the usage line, each with the slot that it describes."""
        parts: list[tuple[str, Slot | None]] = [("P", None)] if self.needs_player else []
        parts.append((self.name, None))
        labelled = [(slot.label, slot) for slot in self.operands]
        labelled += [
            (f"{word} {slot.label}".strip(), slot) for word, slot in self.clauses.items() if word != "by"
        ]
        parts += [(f"[{label}]" if slot.optional else label, slot) for label, slot in labelled]
        if self.takes_attributes:
            parts.append(("…" if self.takes_counters else "[ATTRIBUTES]", None))
        return parts

    @property
    def usage(self) -> str:
        return " ".join(text for text, _ in self.usage_parts())


_OBJECT = ("object",)
_HOLDERS = ("object", "player")
_STACKED = ("object", "ability")
_ANY = ("object", "player", "ability")


def _objects(pick: Pick, field: str = "refs") -> Slot:
    return Slot(field, "refs", "OBJS", _OBJECT, many=True, pick=pick)


def _one(label: str, kinds: tuple[str, ...], pick: Pick = "", field: str = "refs") -> Slot:
    return Slot(field, "refs", label, kinds, pick=pick)


def _refs(kinds: tuple[str, ...], pick: Pick, field: str = "refs") -> Slot:
    return Slot(field, "refs", "REFS", kinds, many=True, pick=pick)


def _maybe(slot: Slot) -> Slot:
    return slot._replace(optional=True)


def _or_word(slot: Slot, word: str) -> Slot:
    return slot._replace(label=f"{slot.label}|{word}", words={word: KEYWORDS[word]})


_BY = _maybe(_one("REF", _STACKED, "public", "cause"))
_ZONE = Slot("zone", "choice", "ZONE", words=ZONES)
_TO = {"to": _maybe(_ZONE)}
_TARGETS = {"targets": _maybe(_refs(_ANY, "public", "targets"))}
_PAID = _TARGETS | {"tapping": _maybe(_objects("own-untapped", "tapping"))}
_WITH = {"with": _objects("own-untapped", "creatures")}
_TOTAL = {"=": Slot("total", "integer", "LIFE", optional=True)}
_COUNT = Slot("number", "number", "N")
_KIND = Slot("word", "kind", "KIND")
_TEXT = Slot("text", "text", '"text"')
_EFFECT = _one("EFFECT", ("effect",))
_HOLDER_OR_GAME = _or_word(_refs(_ANY, "public"), "game")


def _verb(
    usage: str, operands: list[Slot], clauses: Mapping[str, Slot], help_text: str, counters: bool = True
) -> tuple[str, Verb]:
    """`usage` is the name, after `P` if the player is required and before `…` if attributes may follow."""
    name = usage.removeprefix("P ").removesuffix(" …")
    marked = usage.endswith("…")
    required = tuple(word for word, slot in clauses.items() if not slot.optional)
    needs_player = usage.startswith("P ")
    all_clauses = {**clauses, "by": _BY}
    return name, Verb(
        name, help_text, needs_player, tuple(operands), all_clauses, required, marked, marked and counters
    )


# fmt: off
VERBS = dict([
    _verb("step", [Slot("word", "choice", "NAME", words=STEPS)], {},
          "A step begins. Steps may be left out or repeated, and do nothing by themselves."),
    _verb("P priority", [], {"clocks": Slot("readings", "clocks", "P1=TIME P2=TIME", optional=True)},
          "The player gets priority."),
    _verb("P mulligan", [], {}, "The player's hand goes into the library, which is shuffled."),
    _verb("P keep", [], {}, "The player keeps the opening hand."),
    _verb("P draw", [_objects("drawn")], {},
          "Cards go from the player's library to the hand. Known top cards go first, listed in any order."),
    _verb("P mill …", [_objects("drawn")], _TO,
          "Cards go from the player's library to the graveyard, known top cards first."),
    _verb("P discard …", [_objects("hand")], _TO, "Cards go from the player's hand to the graveyard."),
    _verb("P sacrifice …", [_objects("own-permanent")], _TO, "The player's permanents go to the graveyard."),
    _verb("destroy …", [_objects("permanent")], _TO,
          "Permanents go to the graveyard, for any reason but sacrifice."),
    _verb("exile …", [_objects("")], {}, "Objects go from anywhere to exile."),
    _verb("move …", [_objects("")], {"to": _ZONE},
          "Objects go from anywhere to any zone. The controller is the event's player, or else the owner."),
    _verb("P play …", [_one("OBJ", _OBJECT, "played")], {},
          "A card goes from anywhere to the battlefield under the player."),
    _verb("P cast …", [_one("OBJ", _OBJECT, "played")], _PAID,
          "A card goes from anywhere to the stack under the player. `tapping` taps the player's permanents."),
    _verb("P activate …", [_one("OBJ", _OBJECT, "public")], _PAID,
          "An activated ability of the object goes on the stack. The attributes are the ability's."),
    _verb("P trigger …", [_maybe(_one("OBJ|EFFECT", ("object", "effect"), "public"))], _TARGETS,
          "A triggered ability goes on the stack. A copied ability is one more `trigger`."),
    _verb("resolve …", [_maybe(_one("REF", _STACKED, "top-of-stack"))], _TO,
          "The top of the stack leaves it, keeping its controller. A card needs `to`. "
          "Write it first, then what it does."),
    _verb("counter …", [_one("REF", _STACKED, "stack")], _TO,
          "A spell or ability leaves the stack without resolving. A card goes to the graveyard."),
    _verb("stack", [_maybe(_refs(_STACKED, "stack"))], {},
          "A snapshot of the whole stack, top first, which must match."),
    _verb("P create …", [Slot("word", "choice", "|".join(CREATED_KINDS), words=CREATED_KINDS), _objects("fresh")],
          _TO | _TARGETS,
          "New objects owned by the player: a token on the battlefield, a copy on the stack, "
          "an emblem in the command zone, a card in hand."),
    _verb("vanish", [_refs(_STACKED, "public")], {}, "Objects or abilities cease to exist."),
    _verb("P shuffle", [], {}, "Forgets the names and positions in the player's library."),
    _verb("reveal", [_objects("hidden")], {}, "Cards are shown to all, and the names written become known."),
    _verb("P look", [_objects("hidden")], {}, "The player looks at cards, and the names written become known."),
    _verb("hide", [_objects("named")], {}, "Forgets the names of cards, as when one leaves a hand unseen."),
    _verb("tap", [_objects("untapped")], {}, "Taps permanents."),
    _verb("untap", [_or_word(_objects("tapped"), "all")], {"except": _maybe(_objects("own-tapped", "excepted"))},
          "Untaps permanents. `P untap all` untaps all that the player controls, but those after `except`."),
    _verb("attach", [_one("OBJ", _OBJECT, "permanent")],
          {"to": _one("OBJ|PLAYER", _HOLDERS, "permanent", "recipients")},
          "Attaches a permanent to an object or a player."),
    _verb("detach", [_one("OBJ", _OBJECT, "attached")], {}, "A permanent is no longer attached."),
    _verb("P control", [_objects("other-permanent")], {},
          "The player becomes the controller of these permanents or spells."),
    _verb("set …", [_HOLDER_OR_GAME], _TARGETS, "Changes targets or attributes, at least one.", counters=False),
    _verb("unset", [_HOLDER_OR_GAME, Slot("cleared", "words", "WORDS")], {}, "Clears attributes."),
    _verb("add", [_COUNT, _KIND], {"to": _refs(_HOLDERS, "public", "recipients")},
          "Puts counters on objects or players."),
    _verb("remove", [_COUNT, _KIND], {"from": _refs(_HOLDERS, "public", "recipients")},
          "Takes counters off objects or players."),
    _verb("P attack", [_one("PLAYER|OBJ", _HOLDERS, "other-permanent")],
          _WITH | {"no-tap": Slot("no_tap", "flag", "", optional=True)},
          "The player's permanents attack, and are tapped unless `no-tap`."),
    _verb("P block", [_one("OBJ", _OBJECT, "attacker")], _WITH, "The player's permanents block an attacker."),
    _verb("deal", [_COUNT],
          {"to": _refs(_HOLDERS, "permanent", "recipients"), "no-loss": Slot("no_loss", "flag", "", optional=True)}
          | _TOTAL,
          "Deals N damage to each. Unless `no-loss`, a player loses N life, "
          "and a permanent up to N loyalty or defense counters."),
    _verb("P life", [Slot("number", "signed", "+N|-N")], _TOTAL,
          "Changes the player's life. `= LIFE` states the total that must result."),
    _verb("effect", [_maybe(_EFFECT._replace(pick="fresh")), _TEXT],
          {"on": _maybe(_refs(_ANY, "public", "recipients")),
           "until": Slot("until", "duration", 'eot|"text"', words={"eot": KEYWORDS["eot"]}, optional=True)},
          "Starts a lasting effect, or replaces the one with this id. It needs an id unless it lasts `until eot`."),
    _verb("expire", [_EFFECT], {}, "Ends a lasting effect."),
    _verb("extend", [Slot("extension", "time", "TIME")], {},
          "The round clock, or with a player that player's clock, may rise by this much."),
    _verb("P concede", [], {}, "The player concedes."),
    _verb("P lose", [Slot("word", "reason", "WORD", words=LOSS_REASONS, optional=True)], {},
          "The player loses the game. The word is the reason."),
    _verb("P leave", [], {}, "All that the player owns, and the player's abilities, cease to exist."),
    _verb("result", [_or_word(_refs(("player",), "")._replace(label="PLAYERS"), "draw")], {},
          "The game is over, and these players won. Only `note` may follow."),
    _verb("gap", [_maybe(_TEXT._replace(label='"why"'))], {},
          "Events are missing. Replay is not checked from here to the next keyframe, which restores the state."),
    _verb("note", [_TEXT], {}, "Commentary, choices or dice. It changes nothing."),
])
# fmt: on
