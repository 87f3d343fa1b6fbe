"""A recording as one page. Each step holds only how its frame differs from the one before."""

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from mgn.board import shell
from mgn.board.frame import known_cards, names_in, scene
from mgn.board.looks import Json, object_runs, shown
from mgn.board.steps import game_span, step_line, steps
from mgn.board.timeline import Timeline
from mgn.recording.document import Document
from mgn.recording.outline import GameOutline, MatchOutline, outline, player_names
from mgn.syntax.parser import parse_line
from mgn.syntax.spelling import printable

if TYPE_CHECKING:
    from mgn.cards import CardIndex

_SHARED_LISTS = ("players", "stack", "effects")
_SHOWN_TAGS = ("Event", "Format", "Date")

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class PageGame(NamedTuple):
    match: MatchOutline
    game: GameOutline
    span: range
    first_step: int


def games_to_show(document: Document) -> list[PageGame]:
    """Those with a keyframe or an event."""
    return [
        PageGame(match, game, game_span(document, first), first)
        for match in outline(document)
        for game in match.games
        if (first := step_line(document, game.line)) is not None and first < game.stop
    ]


def _data_block(name: str, data: Json) -> str:
    # Without a `<`, no text can end the element.
    text = _encode(data).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>\n'


def _game_data(document: Document, shown_game: PageGame, card_names: set[str]) -> Json:
    places: dict[str, int] = {}
    shared: list[Json] = []

    def share(look: Json) -> int:
        place = places.setdefault(_encode(look), len(shared))
        if place == len(shared):
            shared.append(look)
        return place

    names, timeline = player_names(shown_game.match.tags), Timeline(shown_game.span)
    patches: list[Json] = []
    previous: Json = {}
    for step in steps(document, shown_game.first_step, shown_game.span.stop):
        timeline.add(step)
        current = scene(step, names)
        patch = {
            key: value for key, value in current.items() if key not in previous or previous[key] != value
        }
        patch |= {key: [share(look) for look in patch[key]] for key in _SHARED_LISTS if key in patch}
        if runs := list(object_runs(step.state, step.redrawn)):
            patch["objects"] = [(first, last, look and share(look)) for first, last, look in runs]
            card_names |= names_in(runs)
        patches.append(patch)
        previous = current
    return {"timeline": timeline.plain(), "shared": shared, "patches": patches}


def _listing(shown_game: PageGame) -> Json:
    match, game, span, _ = shown_game
    tags = {**match.tags, **game.tags}
    return {
        "match": shown(match.title),
        "game": shown(game.title),
        "about": " · ".join(shown(tags[tag]) for tag in _SHOWN_TAGS if tags.get(tag)),
        "first": span.start,
        "stop": span.stop,
    }


def page(document: Document, games: Sequence[PageGame], cards: "CardIndex | None" = None) -> Iterator[str]:
    """The page in pieces, one game at a time. It holds the recording's text and nothing about its file."""
    yield shell.opening(shown(games[0].match.title))
    card_names: set[str] = set()
    for number, game in enumerate(games):
        yield _data_block(f"game-{number}", _game_data(document, game, card_names))
    lines = document.lines[: document.line_count]
    recording = {
        "games": [_listing(game) for game in games],
        "cards": known_cards(card_names, cards),
        "lines": [printable(line.rstrip("\r\n")) for line in lines],
        "lineKinds": "".join(parse_line(line)[1].kind[0] for line in lines),
    }
    yield _data_block("recording", recording)
    yield shell.CLOSING
