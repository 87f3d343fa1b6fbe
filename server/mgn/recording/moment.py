"""The game at one line: the state after it, and what the line changed."""

from typing import NamedTuple

from mgn.checks.events import check_events
from mgn.checks.run import Run
from mgn.game.replay import Subject
from mgn.game.state import State
from mgn.recording.document import Document


class Moment(NamedTuple):
    before: State
    after: State
    changed: frozenset[Subject]


def moment_at(document: Document, line: int) -> Moment:
    """Only an event changes anything: on any other line, `before` is `after`."""
    return moment_and_run(document, line)[0]


def moment_and_run(document: Document, line: int) -> tuple[Moment, Run]:
    """With the run that has applied the line, whose journal tells the turn so far."""
    if document.block_at(line).kind != "events":
        run = document.run_after(line)
        return Moment(run.replay.state, run.replay.state, frozenset()), run
    run = document.run_before(line)
    before, known = run.replay.state.copy(), len(run.replay.journal)
    check_events(run, line, line + 1)
    after = run.replay.state
    changed = {subject for subject, _ in run.replay.journal[known:]}
    return Moment(before, after, frozenset(changed | _turn_state_changes(before, after))), run


def _turn_state_changes(before: State, after: State) -> set[Subject]:
    """The journal serves the comparison, so it leaves these out."""
    changed: set[Subject] = set()
    for field in ("attacks", "blocks", "damage", "targets"):
        old, new = getattr(before, field), getattr(after, field)
        changed.update(key for key, value in new.items() if old.get(key) != value)
    fields = ("step", "priority", "passing_effects", "winners", "uncertain", "clocks")
    return changed | {field for field in fields if getattr(before, field) != getattr(after, field)}
