"""Event times and clock readings. They never change the replayed state."""

from collections.abc import Collection, Sequence

from mgn.checks.run import Run
from mgn.syntax.lines import TIME_TOKEN, Event, Reading
from mgn.syntax.spelling import shortened
from mgn.syntax.times import MINUTE, SECOND, Time, is_absolute, spell_elapsed

_LATEST_FIRST_TIME = Time(10 * MINUTE, SECOND, "10:00")


def check_time(run: Run, number: int, time: Time | str) -> None:
    def report(code: str, message: str) -> None:
        run.report(number, code, message, TIME_TOKEN)

    if isinstance(time, str):
        if is_absolute(time):
            advice = "an event's time counts from the start of its game, as in `1:52`"
            report("time-absolute", f"`{shortened(time)}` is a date or a time of day, but {advice}")
        else:
            report(
                "time-format", f"`{shortened(time)}` is not a time; write `m:ss` or `h:mm:ss`, as in `1:05`"
            )
        return
    if run.last_time is None:
        if run.turn in (0, 1) and _LATEST_FIRST_TIME.is_before(time):
            advice = "times count from the start of the game, not of the match or the day"
            report("time-origin", f"The game's first time is {time.text}, but {advice}")
    elif time.is_before(run.last_time):
        report("time-backwards", f"{time.text} is earlier than the previous time, {run.last_time.text}")
    if run.game_length is not None and run.game_length.is_before(time):
        report(
            "time-past-end", f"{time.text} is past the game's `End`, {run.game_length.text} after its `Start`"
        )
        run.game_length = None
    run.last_time = time


def check_readings(run: Run, number: int, readings: Sequence[Reading], given: dict[str, str]) -> None:
    """Adds the readings to those given so far in this keyframe or event, of which the first counts."""
    ceilings = dict(run.ceilings)
    for reading in readings:
        clock, time = reading.clock, reading.time
        if clock in given:
            continue
        given[clock] = time.text if time else "?"
        tag, declared = (
            ("RoundClock", run.match.round_clock)
            if clock == "round"
            else ("PlayerClock", run.match.player_clock)
        )
        if declared == "absent":
            message = f"{_clock_name(clock)} is read here, but the match has no `{tag}` tag"
            run.report(number, "clock-undeclared", message, reading.at, reading.at + 2)
        elif time is not None:
            ceiling = ceilings.get(clock)
            if ceiling is not None and ceiling.is_before(time):
                message = f"{_clock_name(clock)} rises to {time.text}, but it had at most {ceiling.text} left"
                run.report(
                    number, "clock-increases", f"{message}; `extend` records added time", reading.at + 2
                )
            ceilings[clock] = time
    run.ceilings = ceilings


def _clock_name(clock: str) -> str:
    return "The round clock" if clock == "round" else f"{clock}'s clock"


def check_all_read(run: Run, number: int, required: Sequence[str], given: Collection[str], at: int) -> None:
    if missing := [f"{clock}=?" for clock in required if clock not in given]:
        message = (
            f"The match's clock tag asks for readings here; write `{' '.join(missing)}` if they are unknown"
        )
        run.report(number, "clock-missing", message, at)


def check_priority(run: Run, number: int, event: Event) -> None:
    given: dict[str, str] = {}
    if event.readings:
        check_readings(run, number, event.readings, given)
        run.replay.state.clocks.update(given)
    if isinstance(run.match.player_clock, Time):
        check_all_read(run, number, run.match.seats, given, event.verb_at)


def extend_clock(run: Run, number: int, event: Event) -> None:
    clock = event.player or "round"
    if (ceiling := run.ceilings.get(clock)) is not None and event.extension is not None:
        nanos = ceiling.nanos + event.extension.nanos
        run.ceilings = {**run.ceilings, clock: Time(nanos, ceiling.unit, spell_elapsed(nanos, ceiling.unit))}
