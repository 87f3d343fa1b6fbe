import re

import pytest

import mgn
from mgn.checks.catalogue import FORMAT_SEVERITIES, SEVERITIES, page_path
from tests.support import CONFORMANCE, HEADER, ROOT, read, shared_data


def expected_and_found(text):
    lines = enumerate(re.split(r"\r\n|\r|\n", text), 1)
    expected = {
        (n, code)
        for n, line in lines
        for codes in re.findall("; expect (.*)", line)
        for code in codes.split()
    }
    return expected, {(found.line, found.code) for found in mgn.loads(text).diagnostics}


@pytest.mark.parametrize(
    "path", [*CONFORMANCE, *(ROOT / "examples").glob("*.mgn")], ids=lambda path: path.stem
)
def test_a_case_gets_just_what_it_expects(path):
    expected, found = expected_and_found(read(path))
    assert found == expected


def test_real_games_are_valid():
    statuses = [mgn.load(path).status for path in (shared_data() / "games").glob("*.mgn")]
    assert len(statuses) == 30
    assert "invalid" not in statuses


def in_a_game(example):
    """A page leaves out the lines before its example that do not matter."""
    if example.startswith("[MGN"):
        return example
    if example.startswith("["):
        return HEADER.removesuffix('[Game "1"]\n') + example
    if example.startswith("keyframe"):
        return HEADER + "gap\n" * (not example.startswith("keyframe pregame")) + example
    library = "| P1 library #1..#9\n" * ("draw" in example)
    return f"{HEADER}gap\nkeyframe T5 P1\n| P1 life 20\n| P2 life 20\n{library}{example}"


@pytest.mark.parametrize("code", FORMAT_SEVERITIES)
def test_a_page_has_a_wrong_and_a_right_example(code):
    wrong, right = re.findall(r"```mgn\n(.*?)```", read(page_path(code)), re.DOTALL)
    expected, found = expected_and_found(in_a_game(wrong))
    assert found == expected
    assert {found_code for _, found_code in found} == {code}
    assert mgn.loads(in_a_game(right)).diagnostics == []


def test_every_code_has_a_page_with_its_level():
    assert {path.stem for path in page_path("syntax").parent.iterdir()} == set(SEVERITIES)
    for code, severity in SEVERITIES.items():
        assert read(page_path(code)).startswith(f"# {code}\n\nLevel: {severity}\n")
