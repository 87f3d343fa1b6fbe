"""Invented recordings that strain the viewer. `python -m tests.viewer.recordings NAME SIZE` prints one."""

import sys

HEADER = '[MGN "1"]\n[P1 "Red"]\n[P2 "Blue"]\n[Perspective "P1"]\n'
OPENING = '[Game "1"]\ngap\nkeyframe T1 P1\n| P1 life 20\n| P2 life 20\n'
TOKENS = 'P1 create token #1..#1000 "Goblin", #1001..#2000 "Goblin" pt=1/1\n'


def _turn(lines):
    return HEADER + OPENING + "".join(f"{line}\n" for line in lines)


def crowd(size):
    """One long turn on a board of 2,000 tokens, which come to differ."""
    events = ("tap #{one}", "deal {one} to #{one}", "add 1 +1/+1 to #{one}", "P1 attack P2 with #{one}")
    return _turn([TOKENS, *(events[n % 4].format(one=n // 4 % 2000 + 1) for n in range(size))])


def tall_stack(size):
    return _turn(
        [TOKENS, *(f'P1 trigger #{n % 2000 + 1} text="Trigger {n}" targets P2' for n in range(size))]
    )


def effects(size):
    return _turn([TOKENS, *(f'effect e{n + 1} "Effect {n}" on #1..#20' for n in range(size))])


def counters(size):
    return _turn([TOKENS, *(f"add 1 kind-{n} to P1 #1" for n in range(size))])


def errors(size):
    return _turn([*(f"tap #{n + 1}" for n in range(size // 2)), *(f"nonsense {n}" for n in range(size // 2))])


def empty_keyframes(size):
    return _turn([TOKENS, *(f"keyframe T{n + 2} P1\nP1 life +1" for n in range(size // 2))])


def games(size):
    return HEADER + "".join(
        f"{OPENING.replace('1', str(n + 1), 1)}P2 life -{n % 20}\nresult P1\n" for n in range(size // 5)
    )


STRAINS = {
    make.__name__: make for make in (crowd, tall_stack, effects, counters, errors, empty_keyframes, games)
}

if __name__ == "__main__":
    sys.stdout.write(STRAINS[sys.argv[1]](int(sys.argv[2])))
