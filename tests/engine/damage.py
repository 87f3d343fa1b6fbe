"""Seeded damage to recordings, for the property tests."""

from benchmarks.games import generated_game
from tests.support import CONFORMANCE, EXAMPLE, read

TEXTS = [read(path) for path in (*CONFORMANCE, EXAMPLE)]
LINES = [line for text in TEXTS for line in text.splitlines(keepends=True)]
WORDS = sorted({word for line in LINES for word in line.split()})
SCRAPS = [
    *'\n\r|[]";#^=() 1“🧙\u2028',
    "\r\n",
    "\n\n",
    "..",
    "gap\n",
    "result P1\n",
    "keyframe T2 P1\n",
    '[Game "2"]\n',
]


def some_text(chance):
    if chance.random() < 0.2:
        return generated_game(chance.randrange(1000), turns=4)
    return "".join(chance.choices(TEXTS, k=chance.choice([1, 1, 3])))


def some_edit(chance, text):
    """Offsets and a replacement: typing, deleting or pasting, at any place or on whole lines or words."""
    start = chance.randint(0, len(text))
    end = min(len(text), start + chance.choice([0, 0, 1, 1, 5, 30, 200]))
    style = chance.random()
    if style < 0.45:
        start, end = text.rfind("\n", 0, start) + 1, text.rfind("\n", 0, end) + 1
        return start, end, "".join(chance.choices(LINES, k=chance.choice([0, 1, 1, 3])))
    if style < 0.7:
        start = text.rfind(" ", 0, start) + 1
        return start, start + len(text[start:].split(" ")[0].split("\n")[0]), chance.choice(WORDS)
    return start, end, chance.choice(["", *SCRAPS])


def damaged(chance, edits=4):
    text = some_text(chance)
    for _ in range(edits):
        start, end, new = some_edit(chance, text)
        text = text[:start] + new + text[end:]
    return text
