"""The events after a keyframe: their place in the game, and their replay."""

from mgn.checks.headers import report_misplaced_tag, report_stray_row
from mgn.checks.keyframes import TOO_MANY_OBJECTS
from mgn.checks.run import Run, tag_name
from mgn.checks.timing import check_priority, check_time, extend_clock
from mgn.game.actions import ACTIONS
from mgn.syntax import limits
from mgn.syntax.lines import BLANK, Event, Line, ObjectRef, Tag, Unreadable
from mgn.syntax.parser import parse_line
from mgn.syntax.times import Time

_WATCHED_VERBS = frozenset(("priority", "extend", "create", "gap", "result"))


def check_events(run: Run, first: int, stop: int) -> int:
    """Applies the lines from `first`. Returns the line at which the block ends, or else `stop`."""
    lines, replay, origin = run.lines, run.replay, run.origin
    state, faults = replay.state, replay.faults
    strangers = ~run.match.players
    is_in_turn = bool(run.turn) and state.winners is None
    for number in range(first, stop):
        time, line = parse_line(lines[number])
        if type(line) is not Event or line.players & strangers:
            if line is not BLANK and _ends_block(run, number, run.read(number)):
                return number
            continue
        verb = line.verb
        if not is_in_turn or verb in _WATCHED_VERBS or line.word == "untap":
            if not _admit(run, number, line):
                continue
            is_in_turn = is_in_turn and verb != "result"
        if time is not None:
            last = run.last_time
            if type(time) is Time and last and time.nanos >= last.nanos and (
                run.game_length is None or time.nanos <= run.game_length.nanos
            ):  # fmt: skip
                run.last_time = time
            else:
                check_time(run, number, time)
        if line.unknown_attributes:
            run.report_unknown_attributes(number, line)
        replay.line = number - origin
        if line.cause:
            replay.mention(line.cause, line)
        ACTIONS[verb](replay, line)
        if faults:
            for fault in faults:
                run.report(number, *fault)
            faults.clear()
    return stop


def _ends_block(run: Run, number: int, line: Line) -> bool:
    """Deals with a line that is no readable event."""
    if tag_name(line) in ("MGN", "Game"):
        return True
    state = run.replay.state
    opens_keyframe = run.opens_keyframe(number, line)
    if opens_keyframe and state.winners is None:
        return True
    if type(line) is Unreadable:
        run.report_unreadable(number, line)
        state.uncertain |= line.kind == "event" and state.winners is None
    elif type(line) is Tag:
        report_misplaced_tag(run, number, line.name)
    elif opens_keyframe:
        run.report(number, "structure", "The game is over: no keyframe may follow `result`")
    elif not run.in_ignored_keyframe:
        report_stray_row(run, number)
    run.in_ignored_keyframe = opens_keyframe or (run.in_ignored_keyframe and line.kind == "row")
    return False


def _admit(run: Run, number: int, event: Event) -> bool:
    """Checks an event's place in the game, and says whether it applies."""
    state, verb = run.replay.state, event.verb
    run.in_ignored_keyframe = False
    if state.winners is not None and verb != "note":
        run.report(number, "structure", "The game is over: only `note` may follow `result`", event.verb_at)
        return False
    if verb == "create" and _overcrowds(run, event):
        if not run.problems or run.problems[-1].message != TOO_MANY_OBJECTS:
            run.report(number, "limit", TOO_MANY_OBJECTS)
        state.uncertain = True
        return False
    if verb == "priority":
        check_priority(run, number, event)
    elif verb == "extend":
        extend_clock(run, number, event)
    elif verb == "gap":
        run.block.has_gap = True
    if not state.uncertain and (message := _missing_keyframe(run, event)):
        run.report(number, "keyframe-missing", message, event.verb_at, event.verb_at + (verb == "step"))
        state.uncertain = True
    return True


def _overcrowds(run: Run, event: Event) -> bool:
    objects = run.replay.state.objects
    room = limits.STATE_OBJECTS - len(objects)
    fresh: set[int] = set()
    for ref in event.refs:
        fresh.update(one for one in (ref.ids if type(ref) is ObjectRef else ()) if one not in objects)
        if len(fresh) > room:
            return True
    return False


def _missing_keyframe(run: Run, event: Event) -> str | None:
    if run.turn is None and event.verb not in ("gap", "note"):
        return "Events follow `keyframe pregame`; a recording that starts late begins with `gap`"
    if event.verb == "step" and run.turn == 0:
        return "Steps belong to a turn, so the keyframe for T1 is missing before this line"
    if event.verb == "step" and event.word == "untap" and run.replay.state.step in ("end", "cleanup"):
        return (
            f"A new turn starts here, so the keyframe for T{(run.turn or 0) + 1} is missing before this line"
        )
    return None
