"""`mgn check`, `state` and `explain`, through the real process."""

import json

import pytest

import mgn
from benchmarks.games import generated_game
from mgn.cli.workers import WORTH_A_PROCESS
from tests.ide.scene import OPENING
from tests.support import EXAMPLE, HEADER, ROOT, read, run_mgn, shared_data

FAULTS = ROOT / "examples" / "faults.mgn"


def test_a_diagnostic_shows_its_line_and_the_verdict_follows():
    done = run_mgn("check", "-", stdin=OPENING + 'P1 discard #24 "Island" ; 火\n')
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.splitlines() == [
        '<stdin>:19:12: error[wrong-zone]: #24 "Island" is on the battlefield, not in P1\'s hand',
        '  19 │ P1 discard #24 "Island" ; 火',
        "     │            ^^^^^^^^^^^^",
        "<stdin>: invalid (1 error)",
    ]


@pytest.mark.parametrize(
    ("text", "options", "status", "verdict"),
    [
        (read(EXAMPLE), [], 0, "valid"),
        (OPENING, [], 0, "incomplete"),
        (OPENING + "tap #4", [], 0, "incomplete (1 warning)"),
        (OPENING + "tap #4", ["--strict"], 1, "incomplete (1 warning)"),
        ("", [], 0, "valid (it holds no game)"),
        (read(FAULTS), ["--expect"], 0, "as expected"),
        (OPENING + "tap #4", ["--expect"], 1, "not as expected (1 warning)"),
        (OPENING + "tap #5 ; expect redundant-event", ["--expect"], 1, "not as expected (1 error)"),
        (OPENING + "tap #5 ; expect redundant-event", [], 0, "incomplete"),
    ],
    ids=range(9),
)
def test_verdicts(text, options, status, verdict):
    done = run_mgn("check", *options, "-", stdin=text)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (status, f"<stdin>: {verdict}")


def test_json_and_github(tmp_path):
    (tmp_path / "a,b.mgn").write_text(OPENING + 'tap #5 "100%"')
    message = '#5 is "Mountain", not "100%"'
    assert json.loads(run_mgn("check", "--format", "json", ".", EXAMPLE, cwd=tmp_path).stdout) == [
        {"path": "a,b.mgn", "line": 19, "column": 8, "end_line": 19, "end_column": 14, "code": "name-conflict",
         "severity": "error", "message": message}
    ]  # fmt: skip
    assert run_mgn("check", "--format", "github", ".", cwd=tmp_path).stdout == (
        f"::error file=a%2Cb.mgn,line=19,col=8,endColumn=14,title=name-conflict::{message.replace('%', '%25')}\n"
    )


def test_unusable_files_get_a_line_each_and_the_rest_is_checked(tmp_path):
    (tmp_path / "latin.mgn").write_bytes("; a\n; Dûl".encode("latin-1"))
    (tmp_path / "wide.mgn").write_bytes(HEADER.encode("utf-16-le"))
    (tmp_path / "empty").mkdir()
    done = run_mgn("check", "gone.mgn", "latin.mgn", "wide.mgn", "empty", EXAMPLE, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, f"{EXAMPLE}: valid\n")
    assert done.stderr.splitlines() == [
        "mgn: gone.mgn: No such file or directory",
        "mgn: latin.mgn: not UTF-8 text (line 2); save it as UTF-8",
        "mgn: wide.mgn: binary, or not UTF-8 text (a NUL byte on line 1)",
        "mgn: empty: holds no .mgn files",
    ]


def test_control_characters_never_reach_the_terminal():
    text = OPENING.replace("Red", "\x1b[2J").replace("Forest", "\x9b\x07") + 'tap #1 "\x1b]0;x\x07"'
    for command in (["check"], ["check", "--format", "github"], ["state"]):
        assert not set("\x1b\x9b\x07") & set(run_mgn(*command, "-", stdin=text).stdout)


def test_many_cores_give_the_output_of_one(tmp_path):
    games = [generated_game(seed).replace("P1 untap all", "P1 keep", seed % 4) for seed in range(120)]
    assert sum(map(len, games)) > WORTH_A_PROCESS
    for seed, game in enumerate(games):
        (tmp_path / f"{seed}.mgn").write_text(game, encoding="utf-8")
    (tmp_path / "all.txt").write_text("".join(games).replace("\n", "\r", 5), encoding="utf-8")
    by_file = json.loads(run_mgn("check", "--format", "json", tmp_path).stdout)
    paths = sorted(tmp_path.glob("*.mgn"))
    assert [(found["path"], found["line"]) for found in by_file] == [
        (str(path), found.line) for path in paths for found in mgn.load(path).diagnostics
    ]
    in_parts = json.loads(run_mgn("check", "--format", "json", tmp_path / "all.txt").stdout)
    whole = mgn.load(tmp_path / "all.txt").diagnostics
    assert "keyframe-mismatch" in {found.code for found in whole}
    assert [(found["line"], found["message"]) for found in in_parts] == [
        (one.line, one.message) for one in whole
    ]


def test_the_real_games_are_valid():
    done = run_mgn("check", shared_data() / "games")
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 30)


def test_state_as_rows_is_the_keyframe():
    rows = read(EXAMPLE).split("keyframe T3 P1\n")[1].split("\n\n")[0] + "\n"
    assert run_mgn("state", EXAMPLE, "--turn", "3", "--format", "rows").stdout == rows


def test_state_at_a_line():
    line = read(EXAMPLE).splitlines().index("2:10 deal 10 to P2 by #5 = 10") + 1
    assert "P2 Prowess · *life 10" in run_mgn("state", EXAMPLE, "--line", line).stdout
    state = json.loads(run_mgn("state", EXAMPLE, "--line", line, "--format", "json").stdout)
    assert (state["turn"], state["step"], state["players"]["P2"]["life"]) == (5, "damage", 10)
    assert next(one for one in state["objects"] if one["id"] == 5) == {
        "id": 5, "name": "Steel Leaf Champion", "zone": "battlefield", "owner": "P1", "controller": "P1",
        "attributes": {"pt": "7/4", "tapped": True}, "counters": {}, "attacks": "P2",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("options", "status", "shown"),
    [
        (["--turn", "T1", "--game", "2"], 0, "Second"),
        (["--turn", "1"], 2, "choose one with --game (1, 2)"),
        (["--turn", "9", "--game", "1"], 2, "no keyframe for T9"),
        (["--line", "9999"], 2, "no line 9999"),
    ],
)
def test_state_chooses_a_game(options, status, shown):
    done = run_mgn("state", "-", *options, stdin=read(EXAMPLE) + read(EXAMPLE).replace("Stompy", "Second"))
    assert done.returncode == status
    assert shown in done.stdout + done.stderr


def test_explain():
    assert run_mgn("explain", "wrong-zone").stdout.startswith("# wrong-zone")
    done = run_mgn("explain", "wrong-zon")
    assert done.returncode == 2
    assert "did you mean `wrong-zone`?" in done.stderr
