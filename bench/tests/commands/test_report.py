"""The command report: its formats, its flags, and several runs at once."""

import csv
import json
import re
import unittest
from pathlib import Path

from harness import QUICKLY, SOURCE, CommandTest, load

STORED = SOURCE / "bench/tests/fuzz/runs/format-1-bench.json"


class Report(CommandTest):
    def rows(self, line, *more):
        return list(csv.DictReader(self.out("report " + line, *more).splitlines()))

    def test_the_extension_chooses_the_format_in_either_case(self):
        for name, start in (("r.HTML", "<!doctype"), ("r.htm", "<!doctype"), ("r.Csv", "puzzle,"),
                            ("r.MD", "# puzzlebench"), ("r", "# puzzlebench")):
            self.out(f"report -o {name}", STORED)
            self.assertTrue(Path(name).read_text().startswith(start), name)

    def test_what_cannot_be_done_is_refused_and_writes_nothing(self):
        self.refused("print the HTML page", "report -o r.pdf", STORED)
        self.refused("cannot tell the format", "report -o r.xlsx", STORED)
        self.refused("--charts goes with", "report -o r.html --charts charts", STORED)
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

    def test_instances_are_exported_with_their_answers(self):
        self.out("generate maze --side 3 --count 20 -o few")
        answers = self.out("solve maze few").split()
        shown = self.out("compare maze --dataset few --variant bitboard,fast -o run.json",
                         *QUICKLY.split())
        rows = self.rows("run.json --per-instance")
        self.assertEqual({row["variant"] for row in rows}, {"bitboard", "fast"})
        for row in rows:
            self.assertEqual(row["answer"], answers[int(row["case"]) - 1])
            self.assertGreater(float(row["seconds"]), 0)
        self.assertEqual(self.out("report run.json --format text"), shown)

    def test_format_2_keeps_its_figures_and_says_that_they_are_estimates(self):
        stored = STORED.with_name("format-2-bench.json")
        [_, row] = self.rows("--format csv", stored)
        self.assertEqual((row["speedup"], row["items_per_second"]), ("0.809739148", "297348.583"))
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
