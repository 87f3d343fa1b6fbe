"""For each limit of the format, lines that pass it when added to a game."""

from tests.support import HEADER

START = f"{HEADER}keyframe pregame\n| P1 life 20\n| P2 life 20\n"

PAST_A_LIMIT = {
    "file size": lambda: f"; {'x' * 60_000}\n" * 1_120,
    "line length": lambda: f'note "{"x" * 3_000_000}"\n',
    "number": lambda: f"P1 life +{'9' * 5_000}\n",
    "range": lambda: "P1 create token #1..#999999999\n",
    "objects in rows": lambda: "".join(f"| P1 library #{n}000..#{n}999\n" for n in range(1, 5_000)),
    "objects created": lambda: "".join(f"P1 create token #{n}000..#{n}999\n" for n in range(1, 5_000)),
    "ids of a file": lambda: f"reveal{' #1..#1000' * 5_000}\n" * 10,
}
