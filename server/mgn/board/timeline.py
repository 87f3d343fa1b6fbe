"""What the viewer knows of a whole game: its steps and turns, the plots, the marks, and each card's past."""

from mgn.board.card_kinds import KindEvidence
from mgn.board.looks import LONGEST_TEXT, Json, id_runs, shown
from mgn.board.steps import Step
from mgn.syntax.lines import Event
from mgn.syntax.times import SECOND, parse_elapsed

Series = dict[str, list[tuple[int, int]]]
"""By player or `round`: each step at which the value changes, and the value."""


def _extend(series: Series, key: str, index: int, value: int) -> None:
    points = series.setdefault(key, [])
    if not points or points[-1][1] != value:
        points.append((index, value))


class Timeline:
    """Give it each step of a game in turn. Places in it count steps, not lines."""

    def __init__(self, span: range) -> None:
        self.span = span
        self.lines: list[int] = []
        self.turns: list[Json] = []
        self.life: Series = {}
        self.clocks: Series = {}
        self.marks: list[Json] = []
        self.uncertain: list[int] = []
        self.changes: list[tuple[int, list[list[int]]]] = []
        self.evidence = KindEvidence()

    def add(self, step: Step) -> None:
        index, state = len(self.lines), step.state
        self.lines.append(step.line)
        if step.is_keyframe:
            self.turns.append({"at": index, "number": state.turn, "active": state.active})
        for player, standing in state.players.items():
            if standing.life is not None:
                _extend(self.life, player, index, standing.life)
        for clock, reading in state.clocks.items():
            if time := parse_elapsed(reading):
                _extend(self.clocks, clock, index, time.nanos // SECOND)
        if state.uncertain:
            self.uncertain.append(index)
        if step.changed:
            self.changes.append((index, id_runs(step.changed)))
        self._mark(index, step)
        self.evidence.observe(step)

    def _mark(self, index: int, step: Step) -> None:
        def mark(kind: str, text: str, most: int = LONGEST_TEXT) -> None:
            self.marks.append({"at": index, "kind": kind, "text": shown(text, most)})

        read = step.read
        if type(read) is Event and read.verb == "note":
            mark("note", read.text or "", len(step.text))
        elif type(read) is Event and read.verb == "gap":
            mark("gap", read.text or "Events are missing")
        elif step.is_keyframe and getattr(read, "unsure", False):
            mark("gap", "This keyframe is unsure")
        if step.problems:
            worst = min(step.problems, key=lambda problem: problem.severity != "error")
            mark("error" if worst.severity == "error" else "warning", worst.message)

    def plain(self) -> Json:
        return {
            "first": self.span.start,
            "stop": self.span.stop,
            "lines": self.lines,
            "turns": self.turns,
            "life": dict(sorted(self.life.items())),
            "clocks": dict(sorted(self.clocks.items())),
            "marks": self.marks,
            "uncertain": id_runs(self.uncertain),
            "changes": self.changes,
            "kinds": self.evidence.kinds(),
        }
