"""Reporting how a keyframe differs from the replay, on the tokens that say so."""

from collections.abc import Sequence
from functools import cached_property

from mgn.checks.run import Problem, Run
from mgn.game.difference import Difference
from mgn.game.rows import effect_id
from mgn.syntax.lines import (
    EffectRow,
    GameRow,
    LifeRow,
    ObjectRef,
    Row,
    ZoneRow,
)
from mgn.syntax.spans import spans_of

Spot = tuple[int, int | None, int | None]
"""A line, and its first and last token."""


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


def report_differences(run: Run, found: list[Difference], index: RowIndex) -> None:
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
