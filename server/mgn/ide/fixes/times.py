"""Fixes for times and clock readings. None guesses a zone, or a day against a month, and none moves a line."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from mgn.ide.data import Action, Edit
from mgn.ide.edits import appending, inserting_after, replacing, rewriting
from mgn.ide.fixes.table import fixes, in_place_of, shown
from mgn.recording.diagnostic import Diagnostic
from mgn.recording.document import Document
from mgn.recording.outline import enclosing, game_lines
from mgn.syntax.lines import ClocksRow, Event, Tag
from mgn.syntax.parser import parse_line
from mgn.syntax.printer import spell_tag
from mgn.syntax.spans import code_spans, columns
from mgn.syntax.spelling import quote
from mgn.syntax.times import (
    MINUTE,
    SECOND,
    Time,
    parse_elapsed,
    parse_header_time,
    spell_elapsed,
    spell_moment,
)

_DAY = 24 * 60 * MINUTE
_ZONED = r"(?ai)\s*(?:(\d{4}-\d\d-\d\d)[T ])?(\d\d?:\d\d)(:\d\d)?(\.\d+)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)\s*"


def _in_utc(text: str, day: str | None = None) -> Time | None:
    """A moment that states its zone. `day` stands in where it gives no date."""
    match = re.fullmatch(_ZONED, text)
    if match is None or not (match[1] or day) or (match[4] and not match[3]):
        return None
    zone = match[5] if match[5][0] in "+-" else "Z"
    try:
        moment = datetime.fromisoformat(
            f"{match[1] or day}T{match[2].zfill(5)}{match[3] or ''}{zone}"
        ).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
    clock = moment.replace(tzinfo=None).isoformat(timespec="seconds" if match[3] else "minutes")
    return parse_header_time(f"{clock}{match[4] or ''}Z")


@fixes("header-time")
def _header_to_utc(document: Document, found: Diagnostic) -> Iterator[Action]:
    tag = parse_line(document.lines[found.line])[1]
    if type(tag) is Tag and (time := _in_utc(tag.value)):
        yield Action(f"Write it in UTC: {time.text}", in_place_of(found, quote(time.text)), is_safe=True)


def _elapsed_since(start: Time, text: str) -> str | None:
    time = _in_utc(text, start.text[:10])
    if time is None:
        return None
    unit = min(SECOND, time.unit)
    nanos = time.nanos - start.nanos // unit * unit
    if not re.match(r"\d{4}-", text):
        # A time of day may lie past midnight, but no game lasts half a day.
        nanos = nanos % _DAY if nanos % _DAY < _DAY // 2 else -1
    return spell_elapsed(nanos, unit) if nanos >= 0 else None


@fixes("time-absolute")
def _to_elapsed(document: Document, found: Diagnostic) -> Iterator[Action]:
    written = document.lines[found.line][found.start : found.end]
    start = document.block_at(found.line).entry.game_start
    game = enclosing(document, found.line, "game")
    if start is not None:
        if elapsed := _elapsed_since(start, written):
            yield Action(f"Count from the game's start: {elapsed}", in_place_of(found, elapsed), is_safe=True)
    elif (
        game is not None and (tags := document.blocks[game].tags) and "Start" not in tags and _in_utc(written)
    ):
        yield Action(
            "Take the first time as the game's `Start`, and count from it",
            lambda: _adopting_start(document, found, game),
        )
    yield from _remove_time(document, found)


def _adopting_start(document: Document, found: Diagnostic, game: int) -> list[Edit]:
    lines = game_lines(document, found.line)
    stamps = [one for one in document.diagnostics(lines.start, lines.stop) if one.code == "time-absolute"]
    texts = [document.lines[one.line][one.start : one.end] for one in stamps]
    first = min((time for text in texts if (time := _in_utc(text))), key=lambda time: time.nanos)
    tag = spell_tag("Start", spell_moment(first.nanos, first.unit))
    elapsed = ((one, _elapsed_since(first, text)) for one, text in zip(stamps, texts, strict=True))
    return [
        inserting_after(document, document.starts[game], [tag]),
        *(in_place_of(one, new)[0] for one, new in elapsed if new),
    ]


@fixes("time-format")
def _respell_time(document: Document, found: Diagnostic) -> Iterator[Action]:
    written = document.lines[found.line][found.start : found.end].lower()
    readings: list[tuple[int, str, bool]] = []
    if match := re.fullmatch(r"(?a)(?:(\d{1,4}):)?(\d{1,4}):(\d\d?)(\.\d{1,9})?", written):
        minutes, fraction = int(match[1] or 0) * 60 + int(match[2]), match[4] or ""
        is_plain = len(match[3]) == 2 and (not match[1] or len(match[2]) == 2)
        readings.append((minutes * 60 + int(match[3]), fraction, is_plain))
        if match[3] in "12345":
            readings.append((minutes * 60 + int(match[3]) * 10, fraction, False))
    elif match := re.fullmatch(r"(?a)(?:(\d{1,4})h)?(?:(\d{1,4})m(?:in)?)?(?:(\d{1,6})(s|sec)?)?", written):
        hours, minutes, seconds = (int(part or 0) for part in match.groups()[:3])
        readings.append((hours * 3600 + minutes * 60 + seconds, "", bool(match[4] or not match[3])))
    for seconds, fraction, is_safe in readings:
        time = spell_elapsed(seconds * SECOND) + fraction
        yield Action(f"Change to {time}", in_place_of(found, time), is_safe=is_safe)
    yield from _remove_time(document, found)


@fixes("time-backwards", "time-past-end")
def _remove_time(document: Document, found: Diagnostic) -> Iterator[Action]:
    event = code_spans(document.lines[found.line])[1]
    yield Action("Remove the time", [replacing(found.line, found.start, event.start, "")])


@fixes("time-origin")
def _count_from_first_time(document: Document, found: Diagnostic) -> Iterator[Action]:
    first = parse_line(document.lines[found.line])[0]
    assert isinstance(first, Time)

    def edits() -> list[Edit]:
        shift = first.nanos // SECOND * SECOND
        times = ((line, parse_line(document.lines[line])[0]) for line in game_lines(document, found.line))
        return [
            replacing(line, *columns(document.lines[line], -1), spell_elapsed(time.nanos - shift, time.unit))
            for line, time in times
            if isinstance(time, Time) and time.nanos >= shift
        ]

    yield Action(f"Count the game's times from {first.text}", edits)


def _unknown_readings(document: Document, line: int, clocks: Sequence[str]) -> list[Edit]:
    """Adds `?` for each of the clocks that a `priority`, or the keyframe at a head, does not read."""
    event = document.read(line)
    if type(event) is Event:
        holders = {line: event.readings} if event.readings else {}
        clocks = [clock for clock in clocks if clock != "round"]
    else:
        rows = (
            (row, document.read(row))
            for row in range(line + 1, document.end_of(document.starts.index_at(line)))
        )
        holders = {number: row.readings for number, row in rows if type(row) is ClocksRow}
    given = {reading.clock for readings in holders.values() for reading in readings}
    missing = " ".join(f"{clock}=?" for clock in clocks if clock not in given)
    if not missing:
        return []
    for number, readings in holders.items():
        end = columns(document.lines[number], readings[-1].at + 2)[1]
        return [replacing(number, end, end, f" {missing}")]
    if type(event) is Event:
        return [appending(document, line, f"clocks {missing}")]
    return [inserting_after(document, line, [f"| clocks {missing}"])]


@fixes("clock-missing")
def _add_unknown_readings(document: Document, found: Diagnostic) -> Iterator[Action]:
    clocks = document.match_at(found.line).required_clocks()
    yield Action("Write the missing readings as `?`", _unknown_readings(document, found.line, clocks))


def _readings_for_match(document: Document, line: int, tag: str) -> list[Edit]:
    """What a new clock tag asks of the match that holds a line."""
    clocks = ["round"] if tag == "RoundClock" else list(document.match_at(line).seats)
    edits: list[Edit] = []
    for index in range((enclosing(document, line, "match") or 0) + 1, len(document.blocks)):
        block, start = document.blocks[index], document.starts[index]
        if block.kind in ("match", "skipped"):
            break
        if block.kind == "keyframe" and block.is_fresh:
            edits += _unknown_readings(document, start, clocks)
        for number in range(start, document.end_of(index)) if block.kind == "events" else ():
            if type(event := parse_line(document.lines[number])[1]) is Event and event.verb == "priority":
                edits += _unknown_readings(document, number, clocks)
    return edits


@fixes("legacy-clock")
def _replace_legacy_clock(document: Document, found: Diagnostic) -> Iterator[Action]:
    text, block = document.lines[found.line], document.block_at(found.line)
    tag = parse_line(text)[1]
    assert type(tag) is Tag
    limit = parse_elapsed(tag.value) or parse_elapsed(f"{tag.value}:00")
    for name in ("PlayerClock", "RoundClock") if limit and block.kind == "match" else ():
        if limit and name not in (block.tags or ()):
            new = spell_tag(name, limit.text)
            readings = _readings_for_match(document, found.line, name)
            edits = [rewriting(document, found.line, new + text[code_spans(text)[-1].end :]), *readings]
            title = f"Change to {shown(new)}" + (", with `?` for the missing readings" if readings else "")
            yield Action(title, edits, is_safe=name == "PlayerClock" and not readings)


@fixes("clock-undeclared")
def _declare_clock(document: Document, found: Diagnostic) -> Iterator[Action]:
    clock, _, reading = document.lines[found.line][found.start : found.end].partition("=")
    time, index = parse_elapsed(reading.strip()), enclosing(document, found.line, "match")
    if time is not None and index is not None and (tags := document.blocks[index].tags):
        name = "RoundClock" if clock.lower().startswith("round") else "PlayerClock"
        new = spell_tag(name, f"{-(-time.nanos // (5 * MINUTE)) * 5}:00")
        last_tag = document.starts[index] + max(offset for offset, _ in tags.values())
        yield Action(
            f"Add {shown(new)}",
            lambda: [
                inserting_after(document, last_tag, [new]),
                *_readings_for_match(document, found.line, name),
            ],
        )


@fixes("clock-increases")
def _forget_reading(document: Document, found: Diagnostic) -> Iterator[Action]:
    yield Action("Write the reading as `?`", in_place_of(found, "?"))
