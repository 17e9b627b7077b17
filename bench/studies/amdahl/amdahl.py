#!/usr/bin/env python3
"""Sets the speedups that `bench --program` measures beside those of Amdahl's law.

Usage: amdahl.py build/puzzlebench [SERIAL_FRACTION...]. It prints a table in Markdown, and fails if
any speedup is 5% off.
"""

import csv
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

SLEEPER = Path(__file__).resolve().with_name("sleeper.cpp")
SERIAL_FRACTIONS = [0.05, 0.25, 0.5]
THREADS = [2, 4, 8, 16]
TOLERANCE = 0.05
BOARD_WITH_ANSWER_0 = "1\n1 2 2\n0 0\n1 0\n"


def measured_speedups(program: str, fraction: float) -> dict[int, float]:
    with tempfile.TemporaryDirectory() as folder:
        run = Path(folder, "run.json")
        subprocess.run(
            [program, "bench", "bricks", "--dataset", "-", "--variant", "none", "--repetitions",
             "3", "--threads", ",".join(map(str, THREADS)), "-o", run,
             "--program", f"sleeper={shlex.quote(str(SLEEPER))} {fraction} {{threads}}"],
            input=BOARD_WITH_ANSWER_0, text=True, capture_output=True, check=True)
        table = subprocess.check_output([program, "report", run, "--format", "csv"], text=True)
    return {int(row["threads"]): float(row["speedup"])
            for row in csv.DictReader(table.splitlines()) if row["schedule"] == "program"}


def main() -> int:
    print("| Serial fraction |", *(f"{threads} threads | Amdahl |" for threads in THREADS))
    print("|--:|" + "--:|--:|" * len(THREADS))
    errors = []
    for fraction in [float(word) for word in sys.argv[2:]] or SERIAL_FRACTIONS:
        measured = measured_speedups(sys.argv[1], fraction)
        amdahl = {threads: 1 / (fraction + (1 - fraction) / threads) for threads in THREADS}
        print(f"| {fraction} |", *(f"{measured[n]:.2f} | {amdahl[n]:.2f} |" for n in THREADS))
        errors += [abs(measured[threads] / amdahl[threads] - 1) for threads in THREADS]
    print(f"\nThe worst error is {max(errors):.1%}.")
    return int(max(errors) > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
