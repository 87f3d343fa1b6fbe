"""A keyframe: its place in the game, its rows, and the comparison with the replay."""

from collections.abc import Sequence
from functools import cached_property

from mgn.checks.run import Problem, Run
from mgn.checks.timing import check_all_read, check_readings
from mgn.game.difference import Difference, differences
from mgn.game.replay import Replay
from mgn.game.rows import effect_id, state_of_rows
from mgn.game.state import State
from mgn.game.wording import label, listing, stack_label
from mgn.syntax import limits
from mgn.syntax.lines import (
    BLANK,
    ClocksRow,
    EffectRow,
    GameRow,
    Head,
    LifeRow,
    ObjectRef,
    Row,
    Unreadable,
    ZoneRow,
)
from mgn.syntax.parser import parse_line
from mgn.syntax.printer import spell_turn
from mgn.syntax.spans import spans_of

TOO_MANY_OBJECTS = f"A game holds at most {limits.STATE_OBJECTS:,} objects at once"

Spot = tuple[int, int | None, int | None]
"""A line, and its first and last token."""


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
            _report_differences(run, found, RowIndex(rows, numbers))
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


class RowIndex:
    """Finds where a keyframe says something. Of repeats, the first counts."""

    def __init__(self, rows: Sequence[Row], numbers: Sequence[int]) -> None:
        self.rows = list(zip(rows, numbers, strict=True))

    @cached_property
    def objects(self) -> dict[int, tuple[int, ObjectRef]]:
        found: dict[int, tuple[int, ObjectRef]] = {}
        for row, number in reversed(self.rows):
            for item in reversed(row.items) if type(row) is ZoneRow else ():
                if type(item) is ObjectRef:
                    found.update(dict.fromkeys(item.ids, (number, item)))
        return found

    def spot(self, difference: Difference, lines: Sequence[str]) -> Spot | None:
        kind, key = difference.kind, difference.key
        if difference.absent:
            return None
        if kind == "object":
            number, item = self.objects[int(key)]
            return number, item.at, item.at + (item.name is not None)
        depth = 0
        for row, number in self.rows:
            if type(row) is LifeRow and row.player == key and kind in ("life", "player"):
                return (number, 3, 3) if kind == "life" else (number, None, None)
            if type(row) is GameRow and kind == "game" and key in row.attributes:
                at = next(
                    s.at for s in spans_of(lines[number]) if s.role == "attribute" and s.token.word == key
                )
                return number, at, at + (2 if row.attributes[str(key)] else 0)
            if type(row) is EffectRow and kind == "effect" and effect_id(row.effect) == key:
                return number, 2, 2
            if type(row) is ZoneRow and row.zone == kind and (kind == "stack" or row.player == key):
                return number, 1, 2
            if type(row) is ZoneRow and row.zone == "stack" and kind == "ability":
                for entry in row.items:
                    depth += len(entry.ids) if type(entry) is ObjectRef else 1
                    if depth > int(key):
                        return number, entry.at, entry.at
        return None


def _report_differences(run: Run, found: list[Difference], index: RowIndex) -> None:
    last_changes = dict(run.replay.journal)
    placed = ((index.spot(difference, run.lines), difference) for difference in found)
    groups: dict[object, tuple[Spot | None, list[Difference]]] = {}
    for spot, difference in placed:
        # One report serves a whole range.
        key = spot if spot and difference.ids else difference
        groups.setdefault(key, (spot, []))[1].append(difference)
    for spot, group in groups.values():
        difference = group[0]._replace(ids=tuple(one for member in group for one in member.ids))
        number, first, last = spot or (run.start, None, None)
        changed = last_changes.get(difference.subject)
        related = run.origin + (changed or 0) - run.start
        relation = "unchanged since the keyframe" if changed is None else "last changed"
        message = difference.message
        if len(group) > 1:
            message += f"; {len(group) - 1} more of this range differ too"
        run.problems.append(
            Problem(
                number - run.start,
                "keyframe-mismatch",
                message,
                first,
                last,
                related,
                relation,
                None,
                difference,
            )
        )
