"""Hover: what the token under the cursor means, then the state after its line."""

from collections.abc import Callable
from typing import NamedTuple

from mgn.board.text import text_board
from mgn.game.rows import object_details, spell_effect
from mgn.game.state import State
from mgn.game.wording import place, stack_label
from mgn.ide.data import Place
from mgn.ide.markdown import escaped, fenced
from mgn.ide.objects import Identity, identity_at, mentions
from mgn.recording.document import Document
from mgn.recording.moment import Moment, moment_at
from mgn.recording.outline import match_tags, player_names
from mgn.syntax import vocabulary
from mgn.syntax.spans import Span, span_at
from mgn.syntax.spelling import shortened, unquote
from mgn.syntax.times import parse_elapsed, spell_moment
from mgn.syntax.verbs import VERBS

_MOST_ITEMS = 40
_MOST_HISTORY = 12
_HELP = {
    "zone": vocabulary.ZONES,
    "step": vocabulary.STEPS,
    "clause": vocabulary.CLAUSES,
    "attribute": vocabulary.ATTRIBUTES,
    "counter": vocabulary.COUNTER_KINDS,
    "tag": {tag.lower(): meaning for tag, meaning in vocabulary.TAGS.items()},
    **dict.fromkeys(("keyword", "head", "turn", "gap"), vocabulary.KEYWORDS | vocabulary.CREATED_KINDS),
}

CardText = Callable[[str], str | None]
"""A card's cost, type and rules as Markdown, by name."""


class Hover(NamedTuple):
    markdown: str
    place: Place | None


def hover(document: Document, line: int, column: int, card_text: CardText | None = None) -> Hover | None:
    block = document.block_at(line)
    if block.kind == "skipped":
        return None
    text = document.lines[line]
    span = span_at(text, column)
    moment = moment_at(document, line)
    if pointed := identity_at(text, column):
        identity, span = pointed
        sections = _about_thing(document, line, moment, identity, span, card_text)
    else:
        sections = _about_token(document, line, moment, span) if span else []
    board = text_board(
        moment.after, player_names(match_tags(document, line)), moment.changed, moment.before, _MOST_ITEMS
    )
    # As a diff, the lines that hold a change get a colour in every editor.
    drawn = fenced([("+ " if row.changed else "  ") + row.text for row in board], "diff")
    lead = "\n\n".join(sections)
    return Hover(f"{lead}\n\n---\n\n{drawn}" if lead else drawn, span and Place(line, span.start, span.end))


def _about_token(document: Document, line: int, moment: Moment, span: Span) -> list[str]:
    word = span.token.text.lower()
    if span.role in ("verb", "gap") and word in VERBS:
        return [fenced([VERBS[word].usage], "text"), VERBS[word].help]
    if span.role == "time" and span.at < 0:
        return _about_time(document, line, span.token.text)
    if span.role == "ability":
        return _about_ability(moment.before, span)
    meaning = _HELP.get(span.role, {}).get(word)
    return [f"**{escaped(span.token.text)}**: {meaning}"] if meaning else []


def _about_time(document: Document, line: int, text: str) -> list[str]:
    time, start = parse_elapsed(text), document.block_at(line).entry.game_start
    if time is None:
        return []
    elapsed = f"**{text}** into the game"
    try:
        return [
            f"{elapsed}: {spell_moment(start.nanos + time.nanos, min(start.unit, time.unit))}"
            if start
            else elapsed
        ]
    except OverflowError:
        return [elapsed]


def _about_ability(state: State, span: Span) -> list[str]:
    index = state.find_ability(*span.token.value)
    return (
        []
        if index is None
        else [f"**{escaped(span.token.text)}** is {escaped(stack_label(state, state.stack[index]))}"]
    )


def _about_thing(
    document: Document, line: int, moment: Moment, identity: Identity, span: Span, card_text: CardText | None
) -> list[str]:
    sections = _about_ability(moment.before, span) if span.role == "ability" else []
    if identity.kind == "effect":
        effect = moment.after.effects.get(identity.id) or moment.before.effects.get(identity.id)
        sections.append(
            fenced([shortened(spell_effect(identity.id, effect), 300)], "mgn") if effect else "No such effect"
        )
    elif held := moment.after.objects.get(identity.id) or document.run_after(line).replay.ceased.get(
        identity.id
    ):
        where = place(held.zone, held.owner) if identity.id in moment.after.objects else "has ceased to exist"
        control = f", under {held.controller}'s control" if held.controller else ""
        sections += [fenced([shortened(f"{identity} {object_details(held)}", 300).rstrip()], "mgn")]
        sections += [f"{held.owner}'s{' hidden' * (held.name is None)}, {where}{control * (where[0] == 'o')}"]
        shown = unquote(held.attributes["as"]) if "as" in held.attributes else held.name
        if card_text and shown and (card := card_text(shown)):
            sections.append(card)
    else:
        sections.append(f"There is no {identity} at this point")
    return sections + _history(document, line, identity)


def _history(document: Document, line: int, identity: Identity) -> list[str]:
    """The events of the turn, up to this line, that name or change the thing."""
    index = document.starts.index_at(line)
    if document.blocks[index].kind != "events":
        return []
    first = document.starts[index]
    run = document.run_after(line)
    subject = identity.id if identity.kind == "object" else str(identity)
    changes = {run.origin + offset for changed, offset in run.replay.journal if changed == subject}
    lines = document.lines
    involved = [n for n in range(first, line + 1) if n in changes or any(mentions(lines[n], identity))]
    shown = [f"{shortened(lines[n].strip(), 100)} ; line {n + 1}" for n in involved[-_MOST_HISTORY:]]
    return ["This turn:", fenced(shown, "mgn")] if shown else []
