"""A match's log as the text of a recording."""

import os
from dataclasses import dataclass, field

from mgn.arena.game import GameTeller
from mgn.arena.matches import MatchLog
from mgn.arena.messages import Frame, Result
from mgn.arena.names import Names
from mgn.arena.timeline import timeline
from mgn.arena.vocabulary import player
from mgn.cards import CardDataError, CardIndex
from mgn.syntax.printer import spell_tag
from mgn.syntax.spelling import printable, shortened
from mgn.syntax.times import SECOND, spell_elapsed, spell_moment
from mgn.syntax.vocabulary import FORMAT_VERSION

_MILLISECOND = SECOND // 1000
_LONGEST_TAG = 100


@dataclass
class Recording:
    players: list[str]
    text: str = ""
    games: int = 0
    unnamed_cards: set[int] = field(default_factory=set)
    failures: list[str] = field(default_factory=list)
    """One line for each game that is left out."""


def _text_tag(name: str, value: str) -> list[str]:
    return [spell_tag(name, shortened(printable(value), _LONGEST_TAG))] if value else []


def _time_tag(name: str, time: int | None) -> list[str]:
    return [] if time is None else [spell_tag(name, spell_moment(time * _MILLISECOND, _MILLISECOND))]


def _result(match: MatchLog, number: int, last: Frame) -> Result | None:
    if last.info is not None and last.info.is_over and last.info.results:
        return last.info.results[:number][-1]
    return match.results[number - 1] if number <= len(match.results) else None


def convert(match: MatchLog, cards: CardIndex | None, is_anonymous: bool = False) -> Recording:
    frames = [frame for game in match.games.values() for frame in game.frames.values()]
    last_seat = max(2, match.perspective, *match.names, *(seat for frame in frames for seat in frame.seats))
    seats = range(1, last_seat + 1)
    names = {} if is_anonymous else match.names
    recording = Recording([shortened(printable(names.get(seat) or f"Player {seat}")) for seat in seats])
    allowance = max((clock.allowance for frame in frames for clock in frame.clocks.values()), default=None)
    perspective = match.perspective or 1

    lines = [spell_tag("MGN", FORMAT_VERSION)]
    lines += _text_tag("Event", match.event) + _text_tag("Format", match.format)
    lines += _text_tag("Source", "MTG Arena")
    lines += _time_tag("Start", match.start if match.has_start else None)
    lines += _time_tag("End", match.end if match.has_end else None)
    lines += [spell_tag(player(seat), name) for seat, name in zip(seats, recording.players, strict=True)]
    lines.append(spell_tag("Perspective", player(perspective)))
    if allowance is not None:
        lines.append(spell_tag("PlayerClock", spell_elapsed(allowance * SECOND)))

    for number, game in sorted(match.games.items()):
        try:
            states = timeline(game.frames.values())
            card_names = Names(cards, states)
            teller = GameTeller(states, card_names, seats, perspective, allowance)
            result = _result(match, number, states[-1])
            events = teller.tell(result)
        except CardDataError:
            raise
        except Exception as error:  # Whatever is wrong with one game, the others are still worth having.
            if os.environ.get("MGN_DEBUG"):
                raise
            recording.failures.append(f"game {number} could not be converted and is left out ({error!r})")
            continue
        lines += ["", spell_tag("Game", str(number)), *_time_tag("Start", teller.start)]
        lines += _time_tag("End", teller.end if result else None)
        lines += events if not events[0] else ["", *events]
        recording.games += 1
        recording.unnamed_cards |= card_names.missing
    recording.text = "\n".join(lines) + "\n"
    return recording
