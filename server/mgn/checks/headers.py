"""The tags of a match and of a game."""

import re

from mgn.checks.run import Carry, ClockTag, Run, tag_name
from mgn.game.replay import Replay
from mgn.game.state import State
from mgn.syntax.lines import Event, Line, Tag, Unreadable
from mgn.syntax.parser import parse_line
from mgn.syntax.spelling import nearest, quote, shortened
from mgn.syntax.times import Time, parse_elapsed, parse_header_time, spell_elapsed
from mgn.syntax.tokens import player_bit
from mgn.syntax.vocabulary import FORMAT_VERSION, LEGACY_CLOCK_TAG, MATCH_TAGS, PLAYERS, TAG_SPELLINGS

NAME, VALUE = 1, 2
"""The tokens of a tag."""

Tags = dict[str, tuple[int, str | None]]


def check_match(run: Run) -> int:
    run.restore(Carry("game"))
    tags: Tags = {}
    run.block.tags = tags
    end = _read_tags(run, tags, "MGN")
    opening = run.start + min((offset for offset, _ in tags.values()), default=end - run.start)
    if "MGN" not in tags:
        if opening == len(run.lines):
            return end
        run.report_if_readable(opening, "structure", f'A match opens with `[MGN "{FORMAT_VERSION}"]`')
    elif tags["MGN"][1] not in (None, FORMAT_VERSION):
        return _skip_match(run, opening, tags["MGN"][1] or "")
    missing = [f'`[{player} "name"]`' for player in PLAYERS if player not in tags][
        : max(0, 2 - len(run.match.seats))
    ]
    missing += [] if "Perspective" in tags else ['`[Perspective "P1"]`']
    if missing:
        run.report_if_readable(opening, "structure", f"This match lacks {' and '.join(missing)}")
    player_clock = _clock(run, tags, "PlayerClock")
    run.match = run.match._replace(
        perspective=_perspective(run, tags),
        player_clock="unusable" if player_clock == "absent" and LEGACY_CLOCK_TAG in tags else player_clock,
        round_clock=_clock(run, tags, "RoundClock"),
        start=_start_and_end(run, tags)[0],
    )
    return end


def _skip_match(run: Run, opening: int, version: str) -> int:
    run.block.kind = "skipped"
    run.problems[:] = [problem for problem in run.problems if run.start + problem.line < opening]
    message = (
        f"This match is MGN {quote(shortened(version))}, but these tools read MGN {quote(FORMAT_VERSION)}"
    )
    run.report(opening, "unsupported-version", f"{message}, so it is skipped", VALUE)
    run.restore(Carry())
    run.replay = Replay(State(), None)
    lines = run.lines
    following = (n for n in range(opening + 1, len(lines)) if "[" in lines[n])
    return next((n for n in following if tag_name(parse_line(lines[n])[1]) == "MGN"), len(lines))


def check_game(run: Run) -> int:
    match = run.match
    limits = [*((player, match.player_clock) for player in match.seats), ("round", match.round_clock)]
    ceilings = {clock: limit for clock, limit in limits if isinstance(limit, Time)}
    run.restore(Carry("play", match, run.previous_start, ceilings=ceilings))
    tags: Tags = {}
    run.block.tags = tags
    end = _read_tags(run, tags, "Game")
    if "Game" not in tags:
        run.report_if_readable(run.start, "structure", 'A game opens with `[Game "1"]`')
    elif (number := tags["Game"][1]) is not None and not re.fullmatch("0*[1-9][0-9]{0,8}", number):
        run.report(
            run.start, "structure", f"`Game` is a positive number, not {quote(shortened(number))}", VALUE
        )
    if LEGACY_CLOCK_TAG in tags and match.player_clock == "absent":
        run.match = match._replace(player_clock="unusable")
    start, finish = _start_and_end(run, tags)
    if start is not None:
        for what, earlier in (("its match", match.start), ("the previous game", run.previous_start)):
            if earlier is not None and start.is_before(earlier):
                message = f"This game starts before {what}, which starts at {earlier.text}"
                run.report(run.start + tags["Start"][0], "header-time-order", message, VALUE)
                break
        run.game_start = run.previous_start = start
        if finish is not None and not finish.is_before(start):
            unit = max(start.unit, finish.unit)
            length = (finish.nanos // unit - start.nanos // unit) * unit
            run.game_length = Time(length, unit, spell_elapsed(length, unit))
    return end


def _read_tags(run: Run, tags: Tags, opener: str) -> int:
    """Collects a header's tags, and returns the line at which the header ends."""
    run.replay = Replay(State(), run.match.perspective)
    run.origin = run.start
    seen: set[str] = set()
    for number in range(run.start, len(run.lines)):
        line = run.read(number)
        name = tag_name(line)
        if name in ("MGN", "Game") and (name != opener or seen):
            return number
        if type(line) is Event or run.opens_keyframe(number, line):
            return number
        if type(line) is Unreadable:
            run.report_unreadable(number, line)
            # It stays in the header, since it may well be a tag that lacks its bracket.
            run.replay.state.uncertain |= line.kind == "event"
        elif line.kind == "row":
            report_stray_row(run, number)
        if name and _accept_tag(run, number, line, name, seen, opener):
            tags[name] = (number - run.start, line.value if type(line) is Tag else None)
            if name in PLAYERS:
                seats = tuple(sorted((*run.match.seats, name)))
                run.match = run.match._replace(seats=seats, players=run.match.players | player_bit(name))
    return len(run.lines)


def _accept_tag(run: Run, number: int, line: Line, name: str, seen: set[str], opener: str) -> bool:
    is_misplaced = opener == "Game" and name in MATCH_TAGS
    is_repeated = name.lower() in seen
    seen.add(name.lower())
    if type(line) is Tag:
        if is_misplaced:
            report_misplaced_tag(run, number, name)
        elif is_repeated:
            run.report(number, "structure", f"`{shortened(name)}` is given twice, and the first counts", NAME)
        elif name == LEGACY_CLOCK_TAG:
            minutes = line.value if re.fullmatch("[0-9]{1,9}", line.value) else "25"
            message = f'`Clock` is replaced by `[PlayerClock "{minutes}:00"]`, or by `RoundClock` for a shared clock'
            run.report(number, "legacy-clock", message, NAME)
    return not is_misplaced and not is_repeated


def report_misplaced_tag(run: Run, number: int, name: str) -> None:
    if name in MATCH_TAGS:
        message = f"`{name}` belongs to the match, before its first `Game`, and is ignored here"
    else:
        message = (
            f"Tags stand before a game's first keyframe or event, so `{shortened(name)}` is ignored here"
        )
    run.report(number, "structure", message, NAME)


def report_stray_row(run: Run, number: int) -> None:
    run.report(
        number, "structure", "This row stands outside a keyframe: rows follow a `keyframe` head directly"
    )


def _value(run: Run, tags: Tags, name: str) -> tuple[int, str | None]:
    offset, value = tags.get(name, (0, None))
    return run.start + offset, value


def _perspective(run: Run, tags: Tags) -> str | None:
    number, value = _value(run, tags, "Perspective")
    if value is None or value.lower() in ("all", "spectator"):
        return None
    if (player := TAG_SPELLINGS.get(value.lower())) in run.match.seats:
        return player
    choices = [*run.match.seats, "all", "spectator"]
    by_name = {name: seat for seat in run.match.seats if (name := tags[seat][1])}
    suggestion = by_name.get(value) or nearest(value, choices)
    message = f"`Perspective` is one of {', '.join(map(quote, choices))}, not {quote(shortened(value))}"
    run.report(number, "structure", message, VALUE, None, suggestion and quote(suggestion))
    return None


def _clock(run: Run, tags: Tags, name: str) -> ClockTag:
    if name not in tags:
        return "absent"
    number, value = _value(run, tags, name)
    limit = None if value is None else parse_elapsed(value)
    if value is not None and limit is None:
        suggestion = f'"{value}:00"' if re.fullmatch("[0-9]{1,9}", value) else None
        message = f'`{name}` is a time such as "25:00", not {quote(shortened(value))}'
        run.report(number, "structure", message, VALUE, None, suggestion)
    return limit or "unusable"


def _start_and_end(run: Run, tags: Tags) -> tuple[Time | None, Time | None]:
    start, end = _header_time(run, tags, "Start"), _header_time(run, tags, "End")
    if start is not None and end is not None and end.is_before(start):
        message = f"`End` is before `Start`, which is {start.text}"
        run.report(_value(run, tags, "End")[0], "header-time-order", message, VALUE)
    return start, end


def _header_time(run: Run, tags: Tags, name: str) -> Time | None:
    number, value = _value(run, tags, name)
    if value is None:
        return None
    time = parse_header_time(value)
    if time is None:
        if parse_header_time(f"{value}Z"):
            cause = "names no zone"
        elif re.search(r":\d\d(\.\d+)?[+-]\d\d:?\d\d$", value):
            cause = "is not in UTC"
        else:
            cause = "is not an ISO 8601 date and time"
        message = f'{quote(shortened(value))} {cause}; write `{name}` in UTC, as in "2026-10-31T10:16:13Z"'
        run.report(number, "header-time", message, VALUE)
    return time
