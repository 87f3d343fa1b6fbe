"""Names for Arena's card ids, and which ids are faces of the same card."""

from collections.abc import Sequence

from mgn.arena.messages import Frame, Thing
from mgn.arena.vocabulary import FIRST_CARD_ID, KEYWORD_ABILITIES, NOT_FACES
from mgn.cards import ArenaCard, CardIndex, placeholder_name
from mgn.syntax.spelling import printable, shortened

_LONGEST_TEXT = 400
_NOT_IN_TOKEN_NAMES = ("AllCreatureTypes", "Aura")


def _clean(text: str) -> str:
    return shortened(printable(" ".join(text.split())), _LONGEST_TEXT)


class Names:
    def __init__(self, cards: CardIndex | None, frames: Sequence[Frame]) -> None:
        self.missing: set[int] = set()
        """The card ids that got a placeholder."""
        self._cards = cards
        self._known: dict[int, ArenaCard | None] = {}
        self._fronts: dict[int, int] = {}
        self._face_kinds: dict[int, str] = {}
        self._token_names: dict[int, str] = {}
        self._link_faces(frames)

    def _link_faces(self, frames: Sequence[Frame]) -> None:
        """A card may first appear as another face, so the whole game is asked."""
        cards_of: dict[int, set[int]] = {}
        faces: set[tuple[int, int]] = set()
        for frame in frames:
            for annotation in frame.annotations:
                if annotation.kind == "ObjectIdChanged":
                    shared = cards_of.setdefault(annotation.number("orig_id"), set())
                    cards_of[annotation.number("new_id")] = shared
            for instance, thing in frame.things.items():
                if thing.kind not in NOT_FACES:
                    self._face_kinds[thing.card] = thing.kind
                    faces.add((thing.card, thing.parent))
                elif thing.card >= FIRST_CARD_ID:
                    cards_of.setdefault(instance, set()).add(thing.card)
                # Arena numbers a card's back after its front.
                if thing.other_side and thing.card >= FIRST_CARD_ID:
                    self._fronts[max(thing.card, thing.other_side)] = min(thing.card, thing.other_side)
                if thing.kind == "Token" and thing.card == thing.shown:
                    words = " ".join(word for word in thing.subtypes if word not in _NOT_IN_TOKEN_NAMES)
                    self._token_names.setdefault(thing.card, words)
        for face, parent in sorted(faces):
            if fronts := cards_of.get(parent, set()) - self._face_kinds.keys():
                self._fronts.setdefault(face, min(fronts))
        # A token that copies a card shares its id, and must not name that card by its subtypes.
        for frame in frames:
            for thing in frame.things.values():
                if thing.kind == "Card":
                    self._token_names.pop(thing.card, None)

    def _look_up(self, card: int) -> ArenaCard | None:
        if card not in self._known:
            found = self._cards.arena_card(card) if self._cards else None
            self._known[card] = found and ArenaCard(card, *map(_clean, found[1:]))
        return self._known[card]

    def _stand_in(self, card: int) -> str:
        if name := self._token_names.get(card):
            return _clean(name)
        self.missing.add(card)
        return placeholder_name(card)

    def card(self, card: int) -> str | None:
        """The name of the card that an id is a face of; None for a card's back."""
        if card < FIRST_CARD_ID:
            return None
        front = self._fronts.get(card, card)
        found = self._look_up(front)
        return found.name if found else self._stand_in(front)

    def face(self, card: int) -> str | None:
        if card < FIRST_CARD_ID:
            return None
        if found := self._look_up(card):
            return found.face or found.name
        if card in self._fronts and (front := self._look_up(self._fronts[card])):
            halves, kind = front.name.split(" // "), self._face_kinds.get(card, "")
            if len(halves) == 2 and kind.endswith(("Left", "Right")):
                return halves[kind.endswith("Right")]
            if front.back:
                return front.back
        return self._stand_in(card)

    def of(self, thing: Thing | None) -> str | None:
        if thing is None:
            return None
        if thing.kind in ("Emblem", "Boon") and (source := self.face(thing.source_card)):
            return f"{source} {thing.kind.lower()}"
        return self.card(thing.card)

    def ability(self, ability: int, source: str | None) -> str | None:
        text = self._cards.ability_text(ability) if self._cards else None
        return _clean((text or "").replace("CARDNAME", source or "this")) or KEYWORD_ABILITIES.get(ability)
