"""A program that misbehaves in the way that its first argument names, and never reads its input.

If there is a second argument, each process that it starts leaves a file of its number there.
"""

import os
import signal
import sys
import time
from pathlib import Path


def sign() -> None:
    if len(sys.argv) > 2:
        (Path(sys.argv[2]) / str(os.getpid())).touch()


def is_first_run() -> bool:
    return not os.listdir(sys.argv[2])


def linger() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sign()
    time.sleep(600)


def main(manner: str) -> None:
    if manner == "hang":
        linger()
    elif manner in ("flood", "flood-errors"):
        while True:
            os.write(1 if manner == "flood" else 2, b"12\n" * 4096)
    elif manner == "hog":
        held = b"x" * (200 << 20)
        print(len(held))
    elif manner == "forks":
        held = b"x" * (80 << 20)
        for _ in range(3):
            if os.fork() == 0:
                linger()
        time.sleep(0.3)
    elif manner == "orphan":
        ready, done = os.pipe()
        if os.fork() == 0:
            os.setsid()
            sign()
            os.write(done, b".")
            linger()
        os.read(ready, 1)
    elif manner in ("once", "crash-then-hang") and is_first_run():
        sign()
        sys.exit(3)
    elif manner == "crash-then-hang":
        linger()
    print(-1)


main(sys.argv[1])
