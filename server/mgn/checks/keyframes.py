"""A keyframe: its place in the game, its rows, and the comparison with the replay."""

from mgn.checks.mismatches import RowIndex, report_differences
from mgn.checks.run import Problem, Run
from mgn.checks.timing import check_all_read, check_readings
from mgn.game.difference import differences
from mgn.game.replay import Replay
from mgn.game.rows import effect_id, state_of_rows
from mgn.game.state import State
from mgn.game.wording import label, listing, stack_label
from mgn.syntax import limits
from mgn.syntax.lines import (
    BLANK,
    ClocksRow,
    EffectRow,
    Head,
    LifeRow,
    ObjectRef,
    Row,
    Unreadable,
    ZoneRow,
)
from mgn.syntax.parser import parse_line
from mgn.syntax.printer import spell_turn

TOO_MANY_OBJECTS = f"A game holds at most {limits.STATE_OBJECTS:,} objects at once"


def check_keyframe(run: Run) -> int:
    block, before = run.block, run.replay.state
    head = run.read(run.start)
    if type(head) is Unreadable:
        run.report_unreadable(run.start, head)
    rows: list[Row] = []
    numbers: list[int] = []
    end, is_damaged = _read_rows(run, rows, numbers)
    is_compared = run.turn is not None and not before.uncertain
    if type(head) is Head:
        is_compared &= _check_order(run, head)
        block.turn, block.active, block.has_gap = head.turn, head.active, head.unsure
    else:
        block.turn = 0 if run.turn is None else run.turn + 1
    is_unsure = is_damaged or type(head) is not Head or head.unsure
    if is_compared and not is_unsure and before.stack:
        waiting = listing([stack_label(before, entry) for entry in before.stack])
        run.report(run.start, "stack-not-empty", f"The turn ends with {waiting} still on the stack")
    if rows or is_damaged:
        state = _check_rows(run, rows, numbers, is_whole=not is_damaged and type(head) is Head)
        if is_compared and not is_unsure and (found := differences(before, state)):
            report_differences(run, found, RowIndex(rows, numbers))
        state.uncertain = is_unsure
        run.replay, run.origin = Replay(state, run.match.perspective), run.start
    else:
        if type(head) is Head:
            run.report(
                run.start, "keyframe-empty", "This keyframe has no rows; `mgn fix` fills it from the events"
            )
        block.is_fresh = False
        run.replay.pass_keyframe()
        state = before
        state.clocks = {}
        state.uncertain |= is_unsure or run.turn is None
    run.turn = state.turn = block.turn
    state.active = block.active
    return end


def _read_rows(run: Run, rows: list[Row], numbers: list[int]) -> tuple[int, bool]:
    """Collects the readable rows. Returns where the keyframe ends, and whether a row was unreadable."""
    lines, strangers = run.lines, ~run.match.players
    is_damaged = is_crowded = False
    row_ahead = size = 0
    for number in range(run.start + 1, len(lines)):
        line = parse_line(lines[number])[1]
        if isinstance(line, Row) and not line.players & strangers:
            if type(line) is ZoneRow:
                if size + line.size > limits.STATE_OBJECTS:
                    if not is_crowded:
                        run.report(number, "limit", TOO_MANY_OBJECTS)
                    is_damaged = is_crowded = True
                    continue
                size += line.size
            if line.unknown_attributes:
                run.report_unknown_attributes(number, line)
            rows.append(line)
            numbers.append(number)
        elif line is not BLANK:
            if not line.players & strangers or line.kind in ("tag", "head"):
                return number, is_damaged
            if line.kind == "event" and number > row_ahead:
                row_ahead = run.row_after(number, past_unreadable=True) or 0
                if not row_ahead:
                    return number, is_damaged
            unreadable = run.read(number)
            assert type(unreadable) is Unreadable
            run.report_unreadable(number, unreadable)
            is_damaged = True
    return len(lines), is_damaged


def _check_order(run: Run, head: Head) -> bool:
    """Whether no turn is skipped."""
    due = 0 if run.turn is None else run.turn + 1
    if head.turn < due:
        message = (
            f"{spell_turn(head.turn)} follows {spell_turn(due - 1)}, but turns count up: the next is T{due}"
        )
        run.report(run.start, "keyframe-order", message, 1)
    elif head.turn > due:
        if not run.replay.state.uncertain:
            message = (
                f"The keyframe for {spell_turn(due)} is missing; add it, or a `gap` if that part is lost"
            )
            run.report(run.start, "keyframe-missing", message, 1)
        return False
    return True


def _check_rows(run: Run, rows: list[Row], numbers: list[int], is_whole: bool) -> State:
    state, has_repeats = state_of_rows(rows)
    if has_repeats:
        _report_repeats(run, rows, numbers)
    for row, number in zip(rows, numbers, strict=True):
        if type(row) is ClocksRow:
            check_readings(run, number, row.readings, state.clocks)
    match = run.match
    if is_whole:
        if len(state.players) < len(match.seats):
            missing = ", ".join(
                f"`| {player} life N`" for player in match.seats if player not in state.players
            )
            run.report(
                run.start, "structure", f"Each player has a `life` row, but this keyframe lacks {missing}"
            )
        if run.ceilings:
            check_all_read(run, run.start, match.required_clocks(), state.clocks, 0)
    return state


def _report_repeats(run: Run, rows: list[Row], numbers: list[int]) -> None:
    first_lines: dict[int | str | None, int] = {}

    def check(key: int | str, number: int, code: str, message: str, at: int) -> bool:
        if key not in first_lines:
            first_lines[key] = number
            return False
        related = first_lines[key] - run.start
        run.problems.append(
            Problem(number - run.start, code, message, at, at, related, "the one that counts is")
        )
        return True

    for row, number in zip(rows, numbers, strict=True):
        if type(row) is LifeRow:
            check(row.player, number, "structure", f"{row.player} has two `life` rows", 2)
        elif type(row) is EffectRow and (key := effect_id(row.effect)) is not None:
            check(f"e{key}", number, "duplicate-object", f"Effect e{key} stands twice in this keyframe", 2)
        elif type(row) is ZoneRow:
            for item in row.items:
                if type(item) is ObjectRef:
                    repeated = next((one for one in item.ids if one in first_lines), None)
                    if repeated is not None:
                        message = f"{label(repeated, None)} stands twice in this keyframe"
                        check(repeated, number, "duplicate-object", message, item.at)
                    first_lines.update({one: number for one in item.ids if one not in first_lines})
