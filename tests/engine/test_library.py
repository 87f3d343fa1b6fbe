import pytest

import mgn
from tests.support import EXAMPLE, read


def test_games_and_turns():
    first, second = mgn.loads(read(EXAMPLE) * 2).games
    lines = read(EXAMPLE).splitlines()
    assert (first.tags["Start"], first.tags["Format"]) == ("2026-11-14T19:02:00Z", "Modern")
    assert [lines[turn.line - 1] for turn in first.turns[:2]] == ["keyframe pregame", "keyframe T1 P1"]
    assert second.turns[-1] == (6, "P2", len(lines) + lines.index("keyframe T6 P2") + 1, 2 * len(lines))


def test_changing_a_state_changes_no_other():
    recording = mgn.load(EXAMPLE)
    line = recording.games[0].turns[2].line
    state = recording.state_at(line)
    state.objects[1].attributes.clear()
    state.players["P1"].counters["poison"] = 9
    assert recording.state_at(line).objects[1].attributes == {"tapped": ""}
    assert mgn.load(EXAMPLE).state_at(line).players["P1"].counters == {}


def test_what_cannot_be_used_raises(tmp_path):
    with pytest.raises(mgn.UnusableFile, match="gone"):
        mgn.load(tmp_path / "gone.mgn")
    with pytest.raises(IndexError):
        mgn.load(EXAMPLE).state_at(0)
