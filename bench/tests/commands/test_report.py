"""The command report: its formats, its flags, and several runs at once."""

import csv
import json
import math
import re
import statistics
import unittest
from pathlib import Path

from harness import QUICKLY, SOURCE, CommandTest, load

STORED = SOURCE / "bench/tests/fuzz/runs/format-1-bench.json"
T_FOR_ONE_DEGREE = math.tan(math.pi * 0.475)  # Student's t is then Cauchy's distribution.


def passes_in(path):
    """The two repetitions of the serial configuration, and those of the parallel one."""
    entries = [entry for entry in load(path)["benchmarks"] if entry["run_type"] == "iteration"]
    return entries[:2], entries[2:]


class Report(CommandTest):
    def rows(self, line, *more):
        return list(csv.DictReader(self.out("report " + line, *more).splitlines()))

    def assert_estimate(self, row, column, value, variance_of_log):
        factor = math.exp(T_FOR_ONE_DEGREE * math.sqrt(variance_of_log))
        for suffix, expected in (("", value), ("_low", value / factor), ("_high", value * factor)):
            self.assertAlmostEqual(float(row[column + suffix]) / expected, 1, places=7)

    def test_the_extension_chooses_the_format_in_either_case(self):
        for name, start in (("r.HTML", "<!doctype"), ("r.htm", "<!doctype"), ("r.Csv", "puzzle,"),
                            ("r.MD", "# puzzlebench"), ("r", "# puzzlebench")):
            self.out(f"report -o {name}", STORED)
            self.assertTrue(Path(name).read_text().startswith(start), name)

    def test_what_cannot_be_done_is_refused_and_writes_nothing(self):
        self.refused("print the HTML page", "report -o r.pdf", STORED)
        self.refused("cannot tell the format", "report -o r.xlsx", STORED)
        self.refused("--per-instance goes with", "report -o r.html --per-instance", STORED)
        self.refused("--details goes with", "report -o r.csv --details", STORED)
        self.refused("no instance was timed alone", "report -o r.csv --per-instance", STORED)
        self.assertEqual(list(Path().iterdir()), [])

    def test_markdown_links_to_exactly_the_charts_that_it_writes(self):
        Path("out").mkdir()
        self.out("report -o out/r.md --charts pictures", SOURCE / "results/reference.json")
        links = re.findall(r"!\[.*\]\((.*)\)", Path("out/r.md").read_text())
        self.assertTrue(links)
        self.assertCountEqual(links, [f"../{path}" for path in Path("pictures").iterdir()])

    def test_charts_need_no_markdown(self):
        for number, form in enumerate(("html", "csv", "text")):
            self.out(f"report --format {form} --charts {number}", STORED)
            self.assertEqual([path.name for path in Path(str(number)).iterdir()],
                             ["bricks-few-speedup.svg"])

    def test_instances_are_exported_with_their_answers(self):
        # Cubes of side 2: an open one takes three moves, and a closed one has no path.
        Path("few").write_text("1 1\n" * 4 + "\n" + "0 0\n" * 4)
        answers = ["3", "-1"]
        shown = self.out("compare maze --dataset few --variant bitboard,fast -o run.json",
                         *QUICKLY.split())
        rows = self.rows("run.json --per-instance")
        self.assertEqual({row["variant"] for row in rows}, {"bitboard", "fast"})
        for row in rows:
            self.assertEqual(row["answer"], answers[int(row["case"]) - 1])
            self.assertGreater(float(row["seconds"]), 0)
        self.assertEqual(self.out("report run.json --format text"), shown)

    def test_format_1_has_geometric_means_and_welchs_intervals(self):
        serial, parallel = ([math.log(entry["real_time"] / 1e9) for entry in passes]
                            for passes in passes_in(STORED))
        first, second = self.rows("--format csv", STORED)
        self.assert_estimate(first, "items_per_second", 3 / math.exp(statistics.mean(serial)),
                             statistics.variance(serial) / 2)
        # Welch's degrees of freedom lie between 1 and 2 here, and are rounded down.
        self.assert_estimate(second, "speedup",
                             math.exp(statistics.mean(serial) - statistics.mean(parallel)),
                             (statistics.variance(serial) + statistics.variance(parallel)) / 2)

    def test_format_2_keeps_its_figures_and_says_that_they_are_estimates(self):
        stored = STORED.with_name("format-2-bench.json")
        serial, parallel = passes_in(stored)
        speedup = (sum(entry["serial_seconds"] for entry in parallel) /
                   sum(entry["real_time"] / 1e9 for entry in parallel))
        serial_rate = 2 / statistics.mean(entry["real_time"] / 1e9 for entry in serial)
        [_, row] = self.rows("--format csv", stored)
        self.assertAlmostEqual(float(row["speedup"]), speedup, places=7)
        self.assertAlmostEqual(float(row["items_per_second"]) / serial_rate, speedup, places=7)
        self.assertEqual(row["speedup_method"], "estimated from slices")
        for form in ("text", "markdown", "html"):
            self.assertIn("estimated from slices", " ".join(
                self.out(f"report --format {form}", stored).split()))

    def test_runs_stand_in_order_of_date(self):
        run = load(STORED)
        for name, date in (("late", "2031-01-01T00:00:00Z"), ("early", "2030-01-01T00:00:00Z")):
            run["context"]["date"] = date
            Path(name).write_text(json.dumps(run))
        years = [row["date"][:4] for row in self.rows("late early --format csv")]
        self.assertEqual(list(dict.fromkeys(years)), ["2030", "2031"])
        self.assertRegex(self.out("report late early"), r"\| 1 \| 2030.*\n\| 2 \| 2031")
        self.refused("shows one run", "report late early --format text")


unittest.main()
