"""`python editors_tap.py LOG COMMAND...` runs a server, and logs what passes through its pipes, and when."""

import marshal
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import IO


def _relay(side: str, source: IO[bytes], sink: IO[bytes], log: IO[bytes]) -> None:
    while chunk := os.read(source.fileno(), 1 << 20):
        seen = time.perf_counter()
        sink.write(chunk)
        sink.flush()
        log.write(marshal.dumps((side, seen, chunk)))
    sink.close()


def main() -> None:
    server = subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert server.stdin and server.stdout
    with Path(sys.argv[1]).open("ab", buffering=0) as log:
        threading.Thread(
            target=_relay, args=("editor", sys.stdin.buffer, server.stdin, log), daemon=True
        ).start()
        _relay("server", server.stdout, sys.stdout.buffer, log)


if __name__ == "__main__":
    main()
