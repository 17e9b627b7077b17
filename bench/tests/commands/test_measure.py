"""The commands that measure and read runs: bench, compare, report and diff."""

import csv
import json
import os
import re
import shlex
import sys
import unittest
from pathlib import Path

from harness import BRICKS_SUBMISSION, QUICKLY, SOURCE, CommandTest, load

BENCH = f"bench bricks --dataset few --variant reference,fast --threads 1,2 {QUICKLY}"
COMPARE_PY = Path("/usr/share/benchmark/compare.py")


class Measure(CommandTest):
    def setUp(self):
        super().setUp()
        self.out("generate bricks --count 60 --shots 2 --bombs 0.3 --power 3 -o few")

    def rows(self, run):
        return list(csv.DictReader(self.out(f"report {run} --format csv").splitlines()))

    def test_bench_measures_every_configuration_beside_serial(self):
        self.assertIn("vs reference", self.out(BENCH + " -o run.json"))
        run = load("run.json")
        self.assertEqual(len(run["benchmarks"]), 2 * (1 + 2 * 2) * 3)
        names = {entry["name"] for entry in run["benchmarks"]}
        self.assertIn("bricks/few/fast/serial/threads:1", names)
        self.assertIn("bricks/few/reference/search/threads:2", names)
        self.assertIn(run["context"]["instruction_set"], self.out("--version"))

    def test_chunking_and_weak_scaling_are_swept(self):
        self.out(BENCH + " --split instances --grain 1,8 --partitioner static --weak -o run.json")
        rows = self.rows("run.json")
        sizes = {(row["schedule"], row["threads"]): row["instances"] for row in rows}
        self.assertEqual(sizes["instances+partitioner=static+grain=8+weak", "2"], "120")

    def test_running_out_of_time_is_recorded(self):
        self.out("generate bricks --family sparse --shots 12 -o deep")
        self.out("bench bricks --dataset deep --variant reference --time-limit 0.05 -o run.json")
        self.assertIn("out of time", self.rows("run.json")[0]["status"])

    def test_solvers_that_run_out_of_time_are_compared_on_a_sample(self):
        self.out("generate bricks --family sparse --count 3 --shots 1 -o easy")
        self.out("generate bricks --family sparse --shots 9 -o deep")
        cases = [Path(name).read_text().split("\n", 1)[1] for name in ("easy", "deep")]
        Path("both").write_text("".join(cases))
        self.out("compare bricks --dataset both --variant reference,fast --sample 2 "
                 "--time-limit 2 --repetitions 1 --min-time 0 -o run.json")
        ratios = {(row["dataset"], row["variant"]) for row in self.rows("run.json")
                  if row["vs_reference"]}
        self.assertEqual(ratios, {("both@2", "reference"), ("both@2", "fast")})

    def test_compare_ranks_only_solvers_that_agree(self):
        program = shlex.quote(BRICKS_SUBMISSION)
        text = self.out(
            f"compare bricks --dataset few --variant fast {QUICKLY} -o run.json",
            "--program", f"right={program}", "--program", f"wrong={program} 'no-upward'", status=1,
        )
        self.assertRegex(text, r"wrong on few: disagrees on instance \d+")
        rows = {row["variant"]: row for row in self.rows("run.json")}
        self.assertEqual(rows["wrong"]["rank"], "")
        self.assertIn(rows["right"]["rank"], ("1", "2"))
        self.assertGreater(float(rows["right"]["startup_seconds"]), 0)

    def test_a_program_that_hangs_keeps_its_row(self):
        self.out("compare bricks --dataset few --variant fast --time-limit 0.1 -o run.json",
                 "--program", "stuck=sleep 600")
        self.assertIn("out of time", self.rows("run.json")[-1]["status"])

    def test_diff_fails_only_for_a_slowdown(self):
        self.out(BENCH + " -o old.json")
        run = load("old.json")
        for entry in run["benchmarks"]:
            entry["real_time"] *= 1e6
        Path("new.json").write_text(json.dumps(run))
        self.assertIn("SLOWER", self.out("diff old.json new.json", status=1))
        self.assertIn("No significant slowdown", self.out("diff new.json old.json"))

    @unittest.skipUnless(COMPARE_PY.exists(), "Google Benchmark's tools are not installed")
    def test_google_benchmarks_compare_py_reads_our_runs(self):
        self.out(BENCH + " -o run.json")
        result = self.call([sys.executable, "-B", COMPARE_PY, "benchmarks", "run.json", "run.json"])
        self.assertIn("bricks/few/fast/search/threads:2_pvalue", result.stdout)

    def test_a_run_survives_being_ended_and_resumes(self):
        line = "bench bricks --dataset few --variant fast --repetitions 8 -o run.json"
        for number in (2, 9):
            process = self.start(line)
            self.wait_until(lambda: os.path.exists("run.json") and load("run.json")["benchmarks"])
            self.interrupt(process, number)
            before = load("run.json")
            self.assertFalse(before["context"]["complete"])
            self.out(line + " --resume")
            after = load("run.json")
            self.assertTrue(after["context"]["complete"])
            self.assertEqual({row["repetitions"] for row in self.rows("run.json")}, {"8"})
            schedules = [row["schedule"] for row in self.rows("run.json")]
            self.assertEqual(schedules, sorted(schedules, key="serial instances search".index))
            for entry in before["benchmarks"]:
                self.assertIn(round(entry["real_time"]),
                              [round(kept["real_time"]) for kept in after["benchmarks"]])
            os.remove("run.json")

    def test_resuming_refuses_another_build_command_or_data_set(self):
        self.out(BENCH + " -o run.json")
        text = Path("run.json").read_text()
        Path("other.json").write_text(re.sub('"program_sha256":"', r"\g<0>0", text))
        self.refused("different build", BENCH + " -o other.json --resume")
        self.refused("different command", BENCH + " --weak -o run.json --resume")
        self.out("generate bricks --count 2 -o few")
        self.refused("has changed", BENCH + " -o run.json --resume")
        self.assertEqual(Path("run.json").read_text(), text)

    def test_stored_runs_of_every_format_still_open(self):
        stored = list((SOURCE / "bench/tests/fuzz/runs").glob("format-*.json"))
        self.assertTrue(stored)
        for path in stored:
            names = {entry["name"] for entry in load(path)["benchmarks"]}
            lines = self.out("report --format csv", path).splitlines()
            self.assertEqual(len(lines), len(names) + 1)

    def test_the_reference_report_is_that_of_the_reference_run(self):
        results = SOURCE / "results"
        self.out("report -o README.md --charts charts", results / "reference.json")
        for path in [Path("README.md"), *Path("charts").iterdir()]:
            self.assertEqual(path.read_text(), (results / path).read_text())


unittest.main()
