import json
import sys

import pytest

from tests.engine.limit_cases import PAST_A_LIMIT, START
from tests.support import run_mgn


def capped():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_limit_gets_a_short_refusal(tmp_path, limit):
    path = tmp_path / "big.mgn"
    path.write_text(START + PAST_A_LIMIT[limit]())
    done = run_mgn("check", path, **({"preexec_fn": capped} if sys.platform == "linux" else {}))
    assert (done.returncode, done.stderr, len(done.stdout.splitlines())) == (1, "", 4)
    assert "error[limit]" in done.stdout
    assert len(done.stdout) < 1_000


def test_input_just_inside_the_limits_is_read():
    rows = "".join(f"| P1 library #{n}000..#{n}999\n" for n in range(1, 21))
    events = f'P1 life +999999999\nnote "{"x" * (65_536 - 7)}"\r\n'
    assert json.loads(run_mgn("check", "--format", "json", "-", stdin=START + rows + events).stdout) == []
