"""A recording that stays checked while it is edited. Lines and columns count from 0."""

from collections.abc import Iterator
from typing import Literal

from mgn.checks.blocks import check_block
from mgn.checks.catalogue import SEVERITIES
from mgn.checks.events import check_events
from mgn.checks.run import Block, Carry, Match, Problem, Run, read_line
from mgn.game.replay import Replay
from mgn.game.state import State
from mgn.recording.diagnostic import Diagnostic, locate
from mgn.recording.starts import Starts
from mgn.recording.text import TOO_LARGE, byte_size, range_ids_at_most, split_lines, too_many_range_ids
from mgn.syntax import limits
from mgn.syntax.lines import BLANK, Line, Unreadable
from mgn.syntax.spans import line_end

Status = Literal["complete", "incomplete", "invalid"]

_REMEMBERED_ENTRIES = 8
# A block's grade, kept in a byte so that finding the faulty ones among thousands is one search.
_CLEAN, _WARNS, _FAILS = 0, 1, 2


class Document:
    def __init__(self, text: str = "") -> None:
        self.lines = split_lines(text)
        """With their line ends."""
        self._size = byte_size(text)
        self._range_ids = range_ids_at_most(text) if self._size <= limits.FILE_BYTES else 0
        self._check_all()

    @classmethod
    def too_large(cls) -> "Document":
        """Stands for a file that is past the limit, without reading it."""
        document = cls()
        document._size = limits.FILE_BYTES + 1
        document._check_all()
        return document

    @property
    def text(self) -> str:
        return "".join(self.lines)

    @property
    def line_count(self) -> int:
        """Without the empty line that follows a final line end."""
        return len(self.lines) - (not self.lines[-1])

    @property
    def newline(self) -> str:
        """The line end for lines that tools add."""
        return line_end(self.lines[0]) or "\n"

    # Checking

    def _refusal(self) -> Problem | None:
        if self._size > limits.FILE_BYTES:
            return TOO_LARGE
        return too_many_range_ids(self.lines) if self._range_ids > limits.FILE_RANGE_IDS else None

    def _check_all(self) -> None:
        self.blocks: list[Block] = []
        self.starts = Starts()
        self._grades = bytearray()
        self._gaps = bytearray()
        self._matches = bytearray()
        self._entries: dict[Block, tuple[Replay, int]] = {}
        refusal = self._refusal()
        self.is_refused = refusal is not None
        if refusal is None:
            self._check_from(0, Run(self.lines, 0, Carry(), None, 0), len(self.lines), 0)
        else:
            block = Block("skipped", Carry())
            block.problems = [refusal]
            self._replace_blocks(0, 0, [block], [0], 0)

    def _check_from(self, first: int, run: Run, edit_stop: int, shift: int) -> None:
        """Checks block after block, until one past the edit leaves everything as it was."""
        blocks: list[Block] = []
        starts: list[int] = []
        stop = len(self.blocks)
        while run.start < len(self.lines):
            start = run.start
            block = check_block(run)
            blocks.append(block)
            starts.append(start)
            if block.is_fresh and edit_stop <= start < run.start < len(self.lines):
                old = self.starts.index_at(start - shift)
                if (
                    first <= old < stop - 1
                    and (self.starts[old], self.starts[old + 1]) == (start - shift, run.start - shift)
                    and self.blocks[old].kind == block.kind
                    and self.blocks[old + 1].entry == run.carry()
                ):
                    stop = old + 1
                    break
        self._replace_blocks(first, stop, blocks, starts, shift)

    def _replace_blocks(
        self, first: int, stop: int, blocks: list[Block], starts: list[int], shift: int
    ) -> None:
        self.blocks[first:stop] = blocks
        self.starts.replace(first, stop, starts, shift)
        self._grades[first:stop] = [_grade(block) if block.problems else _CLEAN for block in blocks]
        self._gaps[first:stop] = [block.has_gap for block in blocks]
        self._matches[first:stop] = [block.kind in ("match", "skipped") for block in blocks]

    # Editing

    def edit(self, start: tuple[int, int], end: tuple[int, int], text: str) -> tuple[int, int, int]:
        """Replaces the text between two (line, column) positions, which may lie past an end.

        Returns the first changed line, how many lines went, and how many came.
        """
        lines = self.lines
        (first, first_column), (last, last_column) = sorted((self._clamp(*start), self._clamp(*end)))
        new = lines[first][:first_column] + text + lines[last][last_column:]
        if first and new.startswith("\n") and lines[first - 1].endswith("\r"):
            first -= 1
            new = lines[first] + new
        replacement = split_lines(new)
        if last < len(lines) - 1:
            replacement.pop()
        old = "".join(lines[first : last + 1])
        was_unchecked = self.is_refused
        self._size += byte_size(new) - byte_size(old)
        self._range_ids += range_ids_at_most(new) - range_ids_at_most(old)
        if was_unchecked or self._refusal():
            lines[first : last + 1] = replacement
            if self._size <= limits.FILE_BYTES:
                self._range_ids = range_ids_at_most(self.text)
            self._check_all()
        else:
            index = self._first_affected(first)
            run = self.run_from(index)
            entry = self._entries.get(self.blocks[index])
            lines[first : last + 1] = replacement
            self._check_from(index, run, first + len(replacement), len(replacement) - (last + 1 - first))
            if entry is not None:
                self._remember(self.blocks[index], entry)
        return first, last + 1 - first, len(replacement)

    def _clamp(self, line: int, column: int) -> tuple[int, int]:
        if line >= len(self.lines):
            return len(self.lines) - 1, len(self.lines[-1])
        return line, min(column, len(self.lines[line].rstrip("\r\n")))

    def _first_affected(self, line: int) -> int:
        """A block looks ahead to the next readable line to see where it ends, so go back to one."""
        index = self.starts.index_at(max(line - 1, 0))
        while index > 0:
            block, start = self.blocks[index], self.starts[index]
            before = range(min(line, self.end_of(index)) - 1, start - 1, -1)
            if block.tags is not None and before:
                break
            read = (read_line(self.lines[number], block.entry.match) for number in before)
            if any(earlier is not BLANK and type(earlier) is not Unreadable for earlier in read):
                break
            index -= 1
        return index if line else 0

    # Reading

    def end_of(self, index: int) -> int:
        """The line after a block."""
        return self.starts[index + 1] if index + 1 < len(self.blocks) else len(self.lines)

    def block_at(self, line: int) -> Block:
        return self.blocks[self.starts.index_at(line)]

    def match_block(self, line: int) -> int | None:
        """The header of the match that holds a line; None in a skipped match."""
        index = self._matches.rfind(1, 0, self.starts.index_at(line) + 1)
        return index if self.blocks[index].kind == "match" else None

    def match_at(self, line: int) -> Match:
        index = self.starts.index_at(line)
        kind = self.blocks[index].kind
        if kind != "match":
            return self.blocks[index].entry.match if kind != "skipped" else Match()
        is_followed = index + 1 < len(self.blocks) and self.blocks[index + 1].kind == "game"
        return self.blocks[index + 1].entry.match if is_followed else self.run_after(line).match

    def read(self, line: int) -> Line:
        return read_line(self.lines[line], self.match_at(line))

    @property
    def status(self) -> Status:
        return "invalid" if _FAILS in self._grades else "incomplete" if 1 in self._gaps else "complete"

    def diagnostics(
        self, first: int = 0, stop: int | None = None, numbered_from: int = 0
    ) -> Iterator[Diagnostic]:
        """In line order, from `first` up to `stop`. In a part of a file, messages number lines from its place."""
        stop = len(self.lines) if stop is None else stop
        # A missing header is reported on the line after its block.
        index = max(0, self.starts.index_at(first) - 2)
        last = self.starts.index_at(stop - 1)
        graded = self._grades[index : last + 1].replace(b"\2", b"\1")
        found = graded.find(1)
        while found >= 0:
            start = self.starts[index + found]
            for problem in self.blocks[index + found].problems:
                if first <= start + problem.line < stop:
                    yield locate(problem, start, self.lines, numbered_from)
            found = graded.find(1, found + 1)

    def _remember(self, block: Block, entry: tuple[Replay, int]) -> None:
        self._entries[block] = entry
        if len(self._entries) > _REMEMBERED_ENTRIES:
            del self._entries[next(iter(self._entries))]

    def run_from(self, index: int) -> Run:
        """A run of its own, about to check a block, with the replay as the blocks before leave it."""
        block, start = self.blocks[index], self.starts[index]
        if block.kind not in ("keyframe", "events"):
            return Run(self.lines, start, block.entry, None, start)
        if block not in self._entries:
            known = index - 1
            while not (self.blocks[known].is_fresh or self.blocks[known] in self._entries):
                known -= 1
            earlier, earlier_start = self.blocks[known], self.starts[known]
            # A fresh block owes nothing to the replay before it.
            run = (
                Run(self.lines, earlier_start, earlier.entry, None, 0)
                if earlier.is_fresh
                else self.run_from(known)
            )
            if earlier.is_fresh:
                run.replay.state.uncertain = True
            for _ in range(known, index):
                check_block(run)
            self._remember(block, (run.replay, start - run.origin))
        replay, distance = self._entries[block]
        return Run(self.lines, start, block.entry, replay.copy(), start - distance)

    def run_before(self, line: int) -> Run:
        """A run that has applied all before a line. In a keyframe, that is the replay that it is compared with."""
        index = self.starts.index_at(line)
        run = self.run_from(index)
        if self.blocks[index].kind == "events":
            check_events(run, run.start, line)
        return run

    def run_after(self, line: int) -> Run:
        """A run that has applied a line. Any line of a keyframe or header stands for the whole of it."""
        index = self.starts.index_at(line)
        kind = self.blocks[index].kind
        if kind == "keyframe" and index + 1 < len(self.blocks) and self.blocks[index + 1].kind == "events":
            return self.run_from(index + 1)
        run = self.run_from(index)
        if kind == "events":
            check_events(run, run.start, line + 1)
        elif kind != "skipped":
            check_block(run)
        return run

    def state_after(self, line: int) -> State:
        return self.run_after(line).replay.state

    def walk(self, first: int, stop: int) -> Iterator[tuple[int, Run]]:
        """Each line with a run that has just applied it. The state changes in place: copy what you keep."""
        stop = min(stop, len(self.lines))
        if first >= stop or self.is_refused:
            return
        index = self.starts.index_at(first)
        run = self.run_before(first)
        while first < stop:
            end = self.end_of(index)
            is_events = self.blocks[index].kind == "events"
            if not is_events:
                check_block(run)
            for line in range(first, min(end, stop)):
                if is_events:
                    check_events(run, line, line + 1)
                yield line, run
            first, run.start, index = end, end, index + 1
            run.problems.clear()
            run.block = Block("skipped", run.block.entry)


def _grade(block: Block) -> int:
    return _FAILS if any(SEVERITIES[problem.code] == "error" for problem in block.problems) else _WARNS
