"""Every diagnostic's code and level. Each has a page, `pages/CODE.md`, which ships in the package."""

from pathlib import Path
from typing import Literal

Severity = Literal["error", "warning", "information", "hint"]

_ERRORS = """syntax structure unsupported-version limit unknown-player time-format time-absolute header-time
    legacy-clock clock-undeclared clock-missing keyframe-missing keyframe-order keyframe-empty duplicate-object
    keyframe-mismatch stack-mismatch life-mismatch unknown-object wrong-zone wrong-player name-conflict
    counter-underflow"""
_WARNINGS = """unknown-attribute time-backwards time-origin time-past-end header-time-order clock-increases
    stack-not-empty redundant-event hidden-card-named public-card-unnamed"""

FORMAT_SEVERITIES: dict[str, Severity] = {
    **dict.fromkeys(_ERRORS.split(), "error"),
    **dict.fromkeys(_WARNINGS.split(), "warning"),
}
"""The diagnostics on which two readers of the format must agree."""

SEVERITIES: dict[str, Severity] = {
    **FORMAT_SEVERITIES,
    "unmet-expectation": "error",
    "card-name": "hint",
    "too-many": "information",
}
"""With those that only these tools add."""


def page_path(code: str) -> Path:
    return Path(__file__).with_name("pages") / f"{code}.md"
