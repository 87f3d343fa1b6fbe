"""The things that completion offers: words of the format, and objects of the game."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from mgn.game.state import State
from mgn.game.wording import place, spell_objects_of, stack_label
from mgn.ide.picks import fresh_id, next_drawn, picked
from mgn.recording.document import Document
from mgn.recording.outline import match_tags, player_names
from mgn.syntax.printer import spell_details, spell_objects
from mgn.syntax.spelling import name_key, quote, shortened
from mgn.syntax.verbs import Slot

CardNames = Callable[[str, int], list[str]]
"""The first so many real card names that start with a prefix."""

_MOST_NAMES = 30


class Offer(NamedTuple):
    text: str
    kind: str
    """`verb`, `word`, `player`, `object`, `name`, `attribute` or `snippet`."""
    detail: str = ""
    help: str = ""
    found_by: str = ""
    """What the user types to find it, if not its text."""
    label: str = ""
    is_snippet: bool = False


def words(meanings: Mapping[str, str], kind: str = "word") -> Iterator[Offer]:
    return (Offer(word, kind, help=meaning) for word, meaning in meanings.items())


def attributes(*tables: Mapping[str, str]) -> Iterator[Offer]:
    for example, meaning in (entry for table in tables for entry in table.items()):
        key, equals, _ = example.partition("=")
        yield Offer(key + equals, "attribute", example if equals else "", meaning)


class Scene:
    """The game just before the line being typed."""

    def __init__(self, document: Document, line: int, typed: str, card_names: CardNames | None) -> None:
        self.document, self.line, self.typed, self.card_names = document, line, typed, card_names
        self.run = document.run_before(line)
        index = document.starts.index_at(line)
        if document.blocks[index].kind != "events" and document.starts[index] < line:
            self.replayed, self.run = self.run.replay.state, document.run_after(line)
        else:
            self.replayed = self.run.replay.state
        self.state: State = self.run.replay.state

    def players(self, but: str | None = None, suffix: str = "") -> Iterator[Offer]:
        names = player_names(match_tags(self.document, self.line))
        for seat in sorted(self.run.match.seats, key=lambda seat: seat != self.state.active):
            if seat != but:
                yield Offer(
                    seat + suffix,
                    "player",
                    shortened(names.get(seat, "")),
                    found_by=f"{seat} {names.get(seat, '')}",
                )

    def names(self) -> Iterator[str]:
        """Card names that start as typed: those of this game, then those of the card data."""
        start = self.typed.strip('"“”')
        known = {held.name for held in self.state.objects.values() if held.name}
        found = sorted(name for name in known if name_key(name).startswith(name_key(start)))
        if self.card_names and start:
            # Shortest first: `Mount` more likely starts Mountain than Mount Doom.
            found += sorted(self.card_names(start, 4 * _MOST_NAMES), key=len)
        return islice(dict.fromkeys(found), _MOST_NAMES)

    def _unnamed(self, object_id: int, detail: str, takes_name: bool) -> Iterator[Offer]:
        """A hidden or new id; once a name is being typed, that id with the name."""
        typed = self.typed.strip('"“”')
        if not typed or typed[0] in "#^" or typed.isdigit():
            yield Offer(f"#{object_id}", "object", detail)
        elif takes_name:
            names = list(self.names())
            for name in (
                names if any(name_key(name) == name_key(typed) for name in names) else [*names, typed]
            ):
                yield Offer(f"#{object_id} {quote(name)}", "name", detail, found_by=name)

    def objects(self, ids: Iterable[int], takes_name: bool, state: State | None = None) -> Iterator[Offer]:
        state = state or self.state
        nameless = []
        for object_id in ids:
            held = state.objects[object_id]
            where = place(held.zone, held.owner) + (f" of {held.controller}" if held.controller else "")
            detail = shortened(f"{where} {spell_details(None, held.attributes, held.counters)}".strip())
            if held.name is None:
                nameless.append((object_id, f"hidden, {detail}"))
            else:
                face = held.attributes.get("as", "")
                yield Offer(
                    spell_objects_of(state, [object_id]),
                    "object",
                    detail,
                    found_by=f"{held.name} {face}".strip(),
                )
        for object_id, detail in nameless:
            yield from self._unnamed(object_id, detail, takes_name and len(nameless) < 6)

    def refs(self, slot: Slot, player: str | None, taken: set[int]) -> Iterator[Offer]:
        state = self.state
        yield from words(slot.words)
        if "player" in slot.kinds:
            yield from self.players(but=player if slot.pick == "other-permanent" else None)
        if slot.pick == "fresh":
            number = fresh_id(self.document, self.line, state, slot.kinds[0])
            is_effect = slot.kinds[0] == "effect"
            yield from (
                [Offer(f"e{number}", "object", "a new effect")]
                if is_effect
                else self._unnamed(number, "a new id", True)
            )
        if "ability" in slot.kinds:
            depth = 1 if slot.pick == "top-of-stack" else None
            for entry, ref in zip(state.stack[:depth], state.stack_refs(), strict=False):
                if not isinstance(entry, int):
                    yield Offer(ref, "object", stack_label(state, entry), found_by=entry.source_name or "")
        if "object" in slot.kinds and slot.pick != "fresh":
            yield from self.objects(picked(state, slot.pick, player, taken), takes_name=slot.pick != "public")
        if slot.pick == "drawn" and player and state.turn == 0 and not taken:
            hand = spell_objects((range(one, one + 1), "") for one in next_drawn(state, player, 7))
            yield from [Offer(hand, "object", "an opening hand")] if hand else []
        if slot.field == "cause":
            gone = self.run.replay.ceased
            yield from (
                Offer(f"#{one}", "object", "has ceased to exist", found_by=gone[one].name or "")
                for one in gone
            )
        if "effect" in slot.kinds:
            for key, effect in sorted(state.effects.items()):
                yield Offer(f"e{key}", "object", shortened(effect.text), found_by=effect.text)
