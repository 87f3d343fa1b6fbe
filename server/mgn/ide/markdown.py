"""Users' text in Markdown, so that it stays text."""

import re

from mgn.syntax.spelling import printable

_ACTIVE = re.compile(r"[\\`*_{}\[\]()<>#+\-!|~&$@:.]")


def escaped(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", printable(text))


def fenced(lines: list[str], language: str) -> str:
    text = "\n".join(map(printable, lines))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
