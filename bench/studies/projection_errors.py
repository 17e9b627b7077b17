"""Sets each projection for two cores beside the measured fraction of the hardware's limit, and
beside the same projection in other runs. Usage: projection_errors.py PROGRAM RUN..."""

import csv
import json
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path


def projections(run: str) -> dict[str, dict[int, float]]:
    """By the configuration's name without its threads, and then by cores."""
    return {
        entry["run_name"].rpartition("/")[0]: dict(entry["recording"]["projection"])
        for entry in json.loads(Path(run).read_text())["benchmarks"]
        if entry.get("recording", {}).get("projection")
    }


def shares_on_two_threads(program: str, run: str) -> Iterator[tuple[str, float]]:
    table = subprocess.check_output([program, "report", run, "--format", "csv"], text=True)
    for row in csv.DictReader(table.splitlines()):
        if row["threads"] == "2" and row["share_of_machine"]:
            name = "/".join(row[key] for key in ("puzzle", "dataset", "variant", "schedule"))
            yield name, float(row["share_of_machine"])


def main(program: str, *runs: str) -> None:
    curves = defaultdict(list)
    shares = defaultdict(list)
    for run in runs:
        for name, curve in projections(run).items():
            curves[name].append(curve)
        for name, share in shares_on_two_threads(program, run):
            shares[name].append(share)

    errors, spreads = [], []
    print(f"{'':48} projected  measured   error  between runs")
    for name in filter(shares.__contains__, curves):
        projected = statistics.mean(curve[2] / 2 for curve in curves[name])
        measured = statistics.mean(shares[name])
        points = zip(*(curve.values() for curve in curves[name]))
        error, spread = projected / measured - 1, max(max(p) / min(p) - 1 for p in points)
        print(f"{name:48} {projected:9.0%} {measured:9.0%} {error:+7.1%} {spread:13.1%}")
        errors.append(abs(error))
        spreads.append(spread)
    for label, values in ("Error", errors), ("Between runs", spreads):
        print(
            f"{label}: median {statistics.median(values):.1%}, worst {max(values):.1%},",
            f"within 10% for {sum(value <= 0.1 for value in values)} of {len(values)}",
        )


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
