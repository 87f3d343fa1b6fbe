"""Completion: works out what may stand at the cursor, and which typed text an accepted item replaces."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mgn.game.rows import keyframe_rows
from mgn.ide.context import EventContext, event_context
from mgn.ide.offers import CardNames, Offer, Scene, attributes, words
from mgn.ide.picks import LIKELY_ZONES, picked
from mgn.ide.snippets import snippets
from mgn.ide.turns import is_blank, new_match, next_players
from mgn.recording.document import Document
from mgn.syntax import vocabulary
from mgn.syntax.printer import spell_head
from mgn.syntax.spans import Span, span_by_index, spans_of
from mgn.syntax.spelling import name_key, quote
from mgn.syntax.verbs import VERBS

_MOST_OFFERS = 200
_ALL_ATTRIBUTES = vocabulary.OBJECT_ATTRIBUTES | vocabulary.PLAYER_ATTRIBUTES | vocabulary.GAME_ATTRIBUTES


class Completion(NamedTuple):
    start: int
    end: int
    """The columns that an accepted offer replaces."""
    typed: str
    offers: list[Offer]


def _typed_columns(text: str, column: int) -> tuple[int, int] | None:
    """The token being typed, or all the words of a card name typed without quotes. None in a comment."""
    spans = [span for span in spans_of(text) if span.start < column]
    if not spans:
        return column, column
    last = spans[-1]
    if last.role == "comment":
        return None
    if last.token.text[0] in '"“' and (column < last.end or last.token.kind == "broken"):
        return last.start, last.end if last.token.kind == "string" else column
    start = last.start if column <= last.end and last.token.kind not in ("punctuation", "string") else column
    before = [span for span in spans if span.start < start]
    unread = next((span for span in before if span.role == "unknown"), None)
    if unread and all(span.token.kind in ("word", "other") for span in before if span.at >= unread.at):
        context = event_context([span for span in before if span.at < unread.at])
        if context and any("object" in slot.kinds for slot in context.slots):
            start = unread.start
    if start > last.start or last.token.kind not in ("word", "object"):
        return start, column
    # The rest of a word, and an id's name, would otherwise be left behind the accepted item.
    name = span_by_index(text, last.at + 1)
    return start, name.end if name and name.role == "name" else max(last.end, column)


def complete(
    document: Document, line: int, column: int, card_names: CardNames | None = None
) -> Completion | None:
    text = document.lines[line]
    columns = _typed_columns(text, column)
    if columns is None or document.block_at(line).kind == "skipped":
        return None
    start, end = columns
    typed, before = text[start:column], spans_of(text[:start])
    scene = Scene(document, line, typed, card_names)
    first = before[0].token.word if before else ""
    if first == "[":
        offers = _in_tag(scene, before)
        if len(before) == 1 and text[end:].startswith("]"):
            end += 1
    elif (
        typed.startswith(('"', "“"))
        and before
        and (before[-1].role == "object" or _is_value_of(before, "as"))
    ):
        offers = (Offer(quote(name), "name", found_by=name) for name in scene.names())
    elif first == "keyframe":
        offers = _in_head(scene, before)
    elif (marks := _in_marks(scene, before)) is not None:
        offers = marks
    elif first == "|":
        offers = _in_row(scene, before)
    elif context := event_context(before):
        offers = _in_event(scene, context, before)
    else:
        offers = _at_start(scene, before)
    return Completion(start, end, typed, list(islice(_matching(offers, typed), _MOST_OFFERS)))


def _matching(offers: Iterable[Offer], typed: str) -> Iterator[Offer]:
    """What the typed text starts, or starts a word of. A name made of the typed text itself comes last."""
    wanted = name_key(typed.strip('"“”'))
    if not wanted:
        return iter(offers)
    found = [
        offer
        for offer in offers
        if f" {wanted}" in f" {name_key(offer.found_by)}"
        or (offer.label or offer.text).lower().removeprefix("#" * wanted.isdigit()).startswith(wanted)
    ]
    return iter(sorted(found, key=lambda offer: offer.kind == "name"))


def _at_start(scene: Scene, before: Sequence[Span]) -> Iterator[Offer]:
    if any(span.role not in ("time", "player") for span in before):
        return
    state, match = scene.state, scene.run.match
    if (
        not before
        and not scene.run.match.seats
        and (is_blank(scene.document) or len(scene.document.blocks) == 1)
    ):
        text = scene.document.newline.join([*new_match(), ""])
        yield Offer(
            text,
            "snippet",
            help="The tags and the pregame keyframe",
            found_by="new start game",
            label="Start a game",
        )
        return
    written = before[-1].token.text if before and before[-1].role == "player" else None
    player = written or state.priority or state.active or next(iter(match.seats), "P1")
    if not written:
        yield from scene.players()
    for verb in sorted(VERBS.values(), key=lambda verb: verb.needs_player != bool(written)):
        text = f"{player} {verb.name}" if verb.needs_player and not written else verb.name
        yield Offer(text, "verb", verb.usage, verb.help, found_by=verb.name, label=verb.name)
    if not before:
        turn = 0 if scene.run.turn is None else scene.run.turn + 1
        for active in next_players(state, match) if turn else [None]:
            yield Offer(spell_head(turn, active), "word", help=vocabulary.KEYWORDS["keyframe"])
    for snippet in snippets(state, player, match.perspective):
        body = snippet.body.removeprefix(f"{written} ")
        yield Offer(
            body, "snippet", help=snippet.help, found_by=snippet.label, label=snippet.label, is_snippet=True
        )


def _in_tag(scene: Scene, before: Sequence[Span]) -> Iterator[Offer]:
    if len(before) == 1:
        for tag, meaning in vocabulary.TAGS.items():
            default = vocabulary.FORMAT_VERSION if tag == "MGN" else "$1"
            yield Offer(f'{tag} "{default}"]', "word", help=meaning, label=tag, is_snippet=True)
    elif len(before) == 2 and before[1].token.word == "perspective":
        for choice in (*scene.run.match.seats, "all", "spectator"):
            yield Offer(quote(choice), "word", found_by=choice)


def _in_head(scene: Scene, before: Sequence[Span]) -> Iterator[Offer]:
    turn = 0 if scene.run.turn is None else scene.run.turn + 1
    if len(before) == 1:
        for active in next_players(scene.state, scene.run.match) if turn else [None]:
            yield Offer(spell_head(turn, active).removeprefix("keyframe "), "word")
    elif len(before) == 2 and before[1].token.word != "pregame":
        yield from scene.players()
    elif before[-1].token.word != "unsure":
        yield Offer("unsure", "word", help=vocabulary.KEYWORDS["unsure"])


def _is_value_of(before: Sequence[Span], *keys: str) -> bool:
    return len(before) > 1 and before[-1].token.word == "=" and before[-2].token.word in keys


def _in_marks(scene: Scene, before: Sequence[Span]) -> Iterator[Offer] | None:
    """Inside counters, or at an attribute's value."""
    brackets = [span.token.word for span in before if span.token.word in ("(", ")")]
    if brackets[-1:] == ["("]:
        return _counter_kinds(scene) if before[-1].token.kind == "number" else iter(())
    if len(before) < 2 or before[-1].token.word != "=" or before[-2].role != "attribute":
        return None
    example = next((key for key in _ALL_ATTRIBUTES if key.startswith(f"{before[-2].token.word}=")), "")
    value = example.partition("=")[2]
    if value.startswith("#"):
        found = scene.objects(picked(scene.state, "permanent", None), takes_name=False)
        return (offer._replace(text=offer.text.partition(" ")[0], label=offer.text) for offer in found)
    if value in vocabulary.PLAYERS:
        return scene.players()
    return words({"day": "It is day", "night": "It is night"} if value == "day" else {})


def _counter_kinds(scene: Scene) -> Iterator[Offer]:
    held = [one.counters for one in scene.state.objects.values()] + [
        one.counters for one in scene.state.players.values()
    ]
    in_play = {kind: "In this game" for counters in held for kind in counters}
    return words(in_play | vocabulary.COUNTER_KINDS)


def _in_row(scene: Scene, before: Sequence[Span]) -> Iterator[Offer]:
    topic = [span.token.text for span in before[1:3]]
    if not topic:
        yield from scene.players()
        yield from words(
            {
                "clocks": vocabulary.CLAUSES["clocks"],
                **{w: vocabulary.KEYWORDS[w] for w in ("game", "effect")},
            }
        )
    elif topic[0] == "game":
        yield from attributes(vocabulary.GAME_ATTRIBUTES)
    elif topic[0] == "clocks":
        yield from _clocks(scene, before, scene.run.match.required_clocks())
    elif len(topic) == 1:
        yield from words({"life": vocabulary.KEYWORDS["life"], **vocabulary.ZONES})
    elif len(before) == 3:
        start = f"| {' '.join(topic)} "
        rows = (row.removeprefix(start) for row in keyframe_rows(scene.replayed) if row.startswith(start))
        yield from (Offer(row, "object", "as the events leave it") for row in rows)
    elif topic[1] == "life":
        yield from attributes(vocabulary.PLAYER_ATTRIBUTES)
    elif topic[1] in vocabulary.ZONES:
        taken = _ids_since(before, 0)
        listed = [one for one in scene.replayed.zone(*topic) if one not in taken]
        yield from scene.objects(listed[:_MOST_OFFERS], takes_name=False, state=scene.replayed)
        yield from attributes(vocabulary.OBJECT_ATTRIBUTES)


def _clocks(scene: Scene, before: Sequence[Span], clocks: Iterable[str]) -> Iterator[Offer]:
    if before[-1].token.word == "=":
        yield Offer("?", "word", help="The source had no reading")
        return
    given = {span.token.text for span in before if span.at > 1}
    yield from (Offer(f"{clock}=", "player") for clock in clocks if clock not in given)


def _ids_since(before: Sequence[Span], at: int) -> set[int]:
    return {one for span in before if span.at >= at and span.role == "object" for one in span.token.value}


def _in_event(scene: Scene, context: EventContext, before: Sequence[Span]) -> Iterator[Offer]:
    last_clause = max((span.at for span in before if span.role == "clause"), default=0)
    has_players = any(span.role == "player" and span.at > 0 and not last_clause for span in before)
    is_game = any(span.token.word == "game" for span in before)
    holder_table = (
        vocabulary.GAME_ATTRIBUTES
        if is_game
        else vocabulary.PLAYER_ATTRIBUTES
        if has_players
        else vocabulary.OBJECT_ATTRIBUTES
    )
    if context.is_complete:
        required = [word for word in context.clauses if word in context.verb.required]
        yield from words({word: vocabulary.CLAUSES[word] for word in required})
    for slot in context.slots:
        if slot.form == "refs":
            is_continued = before[-1].role in ("object", "name", "player", "ability")
            shown = slot._replace(words={}) if is_continued else slot
            yield from scene.refs(shown, context.player, _ids_since(before, last_clause))
        elif slot.form == "kind":
            yield from _counter_kinds(scene)
        elif slot.form == "words":
            yield from words(
                {example.partition("=")[0]: meaning for example, meaning in holder_table.items()}, "attribute"
            )
        elif slot.form == "clocks":
            yield from _clocks(scene, before, scene.run.match.seats)
        elif slot.words is vocabulary.ZONES:
            yield from words(
                {zone: vocabulary.ZONES[zone] for zone in sorted(LIKELY_ZONES, key="stack".__eq__)}
            )
        else:
            yield from words(slot.words)
    if context.is_complete:
        optional = (word for word in context.clauses if word not in context.verb.required and word != "=")
        yield from words({word: vocabulary.CLAUSES[word] for word in optional})
        if context.verb.takes_attributes:
            yield from attributes(holder_table)
