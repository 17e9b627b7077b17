"""The commands that measure and read runs: bench, compare, report and diff."""

import csv
import json
import os
import re
import shlex
import sys
import unittest
from pathlib import Path
from statistics import fmean, geometric_mean

from harness import BRICKS_SUBMISSION, QUICKLY, SOURCE, CommandTest, load

BENCH = f"bench bricks --dataset few --variant reference,fast --threads 1,2 {QUICKLY}"
COMPARE = f"compare bricks --dataset few {QUICKLY}"
COMPARE_PY = Path("/usr/share/benchmark/compare.py")


def repetitions(run):
    return [entry for entry in load(run)["benchmarks"] if entry["run_type"] == "iteration"]


class Measure(CommandTest):
    def setUp(self):
        super().setUp()
        self.out("generate bricks --count 60 --shots 2 --bombs 0.3 --power 3 -o few")

    def rows(self, run):
        return list(csv.DictReader(self.out("report --format csv", run).splitlines()))

    def test_bench_measures_every_configuration_beside_serial(self):
        self.assertIn("reference", self.out(BENCH + " -o run.json --trace trace.json"))
        run = load("run.json")
        self.assertEqual(len(repetitions("run.json")), (2 * (1 + 2 * 2) + 2) * 3)
        self.assertIn("caches", run["context"])
        self.assertTrue(load("trace.json")["traceEvents"])
        names = {entry["name"] for entry in run["benchmarks"]}
        self.assertIn("bricks/few/fast/serial/threads:1", names)
        self.assertIn("bricks/few/reference/search/threads:2", names)
        self.assertIn(run["context"]["instruction_set"], self.out("--version"))

    def test_a_speedup_can_be_redone_from_the_stored_readings(self):
        self.out(BENCH + " -o run.json")
        for row in self.rows("run.json"):
            if row["schedule"] == "serial":
                continue
            name = "bricks/few/{variant}/{schedule}/threads:{threads}".format(**row)
            rounds = [entry for entry in repetitions("run.json") if entry["name"] == name]
            serial = sum(entry["serial_seconds"] for entry in rounds)
            parallel = sum(entry["real_time"] for entry in rounds) / 1e9
            solved = sum(entry["instances"] for entry in rounds)
            self.assertAlmostEqual(float(row["speedup"]) * parallel / serial, 1, places=4)
            self.assertAlmostEqual(float(row["items_per_second"]) * parallel / solved, 1, places=4)

    def test_the_baseline_is_split_into_its_columns_or_layer_orders(self):
        for puzzle, shape, split in (("bricks", "--shots 2 --width 12", "12 first-drop columns"),
                                     ("maze", "--side 5", "120 layer orders")):
            self.out(f"generate {puzzle} --count 2 {shape} -o two")
            line = f"bench {puzzle} --dataset two --variant reference --threads 2 {QUICKLY}"
            self.assertRegex(self.out(line), rf"\n  {split} +(\? )?\d")

    def test_the_topology_and_the_placement_are_stored(self):
        self.out(BENCH + " -o run.json")
        topology = load("run.json")["context"]["topology"]
        self.assertCountEqual([cpu[0] for cpu in topology["cpus"]], os.sched_getaffinity(0))
        [first] = [entry for entry in repetitions("run.json") if entry["repetition_index"] == 0
                   and entry["name"] == "bricks/few/fast/search/threads:1"]
        self.assertIn(topology["cpus"][0][0], first["placement"][0])

    def test_chunking_and_weak_scaling_are_swept(self):
        self.out(BENCH + " --split instances --grain 1,8 --partitioner static --weak -o run.json")
        rows = self.rows("run.json")
        sizes = {(row["schedule"], row["threads"]): row["instances"] for row in rows}
        self.assertEqual(sizes["instances+partitioner=static+grain=8+weak", "2"], "120")

    def test_a_setting_is_applied_or_refused(self):
        line = "bench bricks --dataset few --variant fast "
        for flags in ("--split auto --grain 8", "--split auto --partitioner static",
                      "--split serial --threads 2", "--split serial --weak",
                      "--split instances --split-depth 1"):
            self.refused("applies only with --split", line + flags)
        self.refused("chooses its own tasks", line + "--split-depth 1")
        self.refused("--trace needs", line + "--split serial --trace trace.json")
        self.refused("excludes", line + "--repetitions 3 --precision 1")
        self.out(f"{line} --split auto,instances --grain 1,8 --threads 1 {QUICKLY} -o run.json")
        self.assertEqual([row["schedule"] for row in self.rows("run.json")],
                         ["serial", "auto", "instances", "instances+grain=8"])

    def test_google_benchmarks_flags_and_variables_are_not_ours(self):
        self.refused("use bench -o FILE", "bench --benchmark_out=run.json")
        Path("precious").write_text("kept")
        variables = {"BENCHMARK_OUT": "precious", "BENCHMARK_LIST_TESTS": "true"}
        self.out(f"{COMPARE} --variant fast", env=os.environ | variables)
        self.assertEqual(Path("precious").read_text(), "kept")

    def test_a_sweep_is_shared_out_by_data_set(self):
        line = f"compare bricks --variant fast --width 4 --sweep shots=1..3 {QUICKLY}"
        contexts = []
        for shard in (1, 2):
            self.out(f"{line} --shard {shard}/2 -o part{shard}.json")
            contexts.append(load(f"part{shard}.json")["context"])
        self.assertEqual(contexts[0]["command"], contexts[1]["command"])
        self.assertEqual([[dataset["sweep"]["value"] for dataset in context["datasets"]]
                          for context in contexts], [[1, 3], [2]])
        self.refused("different shard", f"{line} --shard 2/2 -o part1.json --resume")
        self.refused("cannot fix it", line + " --shots 2")
        self.refused("shots", "compare bricks --sweep depth=1..3")

    def test_a_variant_that_was_not_asked_for_drops_out(self):
        self.out("generate bricks --family sparse --shots 12 -o deep")
        self.out("bench bricks --dataset deep --split serial --time-limit 0.05 -o run.json")
        self.assertIn("reference", load("run.json")["context"]["datasets"][0]["left_out"])
        self.assertNotIn("reference", [row["variant"] for row in self.rows("run.json")])

    def test_running_out_of_time_is_recorded(self):
        self.out("generate bricks --family sparse --shots 12 -o deep")
        self.out("bench bricks --dataset deep --variant reference --time-limit 0.01 -o run.json")
        self.assertIn("out of time", self.rows("run.json")[0]["status"])
        self.assertEqual([entry["real_time"] for entry in repetitions("run.json")], [0])

    def test_a_program_is_never_the_judge_of_its_own_answers(self):
        self.out("generate bricks --width 16 --height 16 --fill 1 --bombs 0 --shots 12 -o deep")
        self.out("compare bricks --dataset deep --variant none --time-limit 0.2 -o run.json",
                 "--program", "liar=echo '#1 9999'", status=1)
        self.assertEqual(self.rows("run.json")[0]["rank"], "")

    def test_a_program_has_its_own_cpu_time_and_memory(self):
        burn = "import time\nheld = b'x' * 50_000_000\nwhile time.process_time() < 0.1: pass\n"
        Path("burn.py").write_text(burn + "print('#1 0')")
        Path("one").write_text("1\n1 2 2\n0 0\n1 0\n")
        self.out("compare bricks --dataset one --variant none --repetitions 1 -o run.json",
                 "--time-limit", 60, "--program", f"burn={sys.executable} burn.py")
        entry = repetitions("run.json")[0]
        self.assertGreaterEqual(entry["cpu_time"], 0.9e8)
        self.assertGreater(entry["peak_bytes"], 50e6)

    def test_the_run_replaces_no_input_and_may_go_to_a_pipe(self):
        self.refused("few", f"{COMPARE} -o few")
        os.mkfifo("pipe")
        process = self.start(f"{COMPARE} --variant fast -o pipe")
        self.assertTrue(load("pipe")["context"]["complete"])
        self.assertEqual(process.wait(), 0)

    def test_compare_ranks_only_solvers_that_agree(self):
        program = shlex.quote(BRICKS_SUBMISSION)
        text = self.out(
            f"compare bricks --dataset few --variant fast {QUICKLY} -o run.json",
            "--program", f"right={program}", "--program", f"wrong={program} 'no-upward'", status=1,
        )
        self.assertRegex(text, r"wrong: wrong answer on few: disagrees on instance \d+")
        rows = {row["variant"]: row for row in self.rows("run.json")}
        self.assertEqual(rows["wrong"]["rank"], "")
        self.assertEqual(rows["right"]["repetitions"], "3")

    def test_a_program_that_hangs_keeps_its_row(self):
        self.out("compare bricks --dataset few --variant fast --time-limit 0.1 -o run.json",
                 "--program", "stuck=sleep 600")
        self.assertIn("out of time", self.rows("run.json")[-1]["status"])

    @unittest.skipUnless(COMPARE_PY.exists(), "Google Benchmark's tools are not installed")
    def test_google_benchmarks_compare_py_reads_our_runs(self):
        self.out(COMPARE + " --variant fast -o run.json")
        words = [sys.executable, "-B", COMPARE_PY, "-a", "benchmarks", "run.json", "run.json"]
        text = self.call(words).stdout
        for suffix in ("pvalue", "mean", "median", "stddev"):
            self.assertIn("bricks/few/fast/serial/threads:1_" + suffix, text)

    @unittest.skipUnless(COMPARE_PY.exists(), "Google Benchmark's tools are not installed")
    def test_compare_py_finds_the_true_change_in_exported_means(self):
        run = load(SOURCE / "results/reference.json")
        for entry in run["benchmarks"]:
            for key in ("real_time", "cpu_time"):
                entry[key] /= 2
        Path("faster.json").write_text(json.dumps(run))
        self.out("report --format benchmark-json -o old.json", SOURCE / "results/reference.json")
        self.out("report faster.json --format benchmark-json -o new.json")
        text = self.call([sys.executable, "-B", COMPARE_PY, "--no-color", "benchmarks", "old.json",
                          "new.json"]).stdout
        self.assertRegex(text, r"OVERALL_GEOMEAN\S* +\S*-0.5000")

    def test_the_export_has_one_entry_for_each_configuration_and_none_for_a_failure(self):
        self.out(COMPARE + " --variant fast,pruned -o run.json --program", "stuck=false", status=1)
        entries = json.loads(self.out("report run.json --format benchmark-json"))["benchmarks"]
        rows = [row for row in self.rows("run.json") if row["variant"] != "stuck"]
        self.assertEqual([entry["name"].split("/")[2] for entry in entries], ["pruned", "fast"])
        for entry, row in zip(entries, rows):
            self.assertAlmostEqual(entry["real_time"] * float(row["items_per_second"]) / 1e9, 1)

    def test_a_run_survives_being_ended_and_resumes(self):
        line = "bench bricks --dataset few --variant fast --repetitions 8 -o run.json"
        line += " --min-time 0.02"
        for number in (2, 9):
            process = self.start(line)
            self.wait_until(lambda: os.path.exists("run.json") and load("run.json")["benchmarks"])
            self.interrupt(process, number)
            before = repetitions("run.json")
            self.assertFalse(load("run.json")["context"]["complete"])
            self.out(line + " --resume")
            after = load("run.json")
            self.assertTrue(after["context"]["complete"])
            self.assertEqual({row["repetitions"] for row in self.rows("run.json")}, {"8"})
            schedules = [row["schedule"] for row in self.rows("run.json")]
            self.assertEqual(schedules, sorted(schedules, key="serial instances search".index))
            for entry in before:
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

    def test_stored_runs_of_released_formats_keep_their_serial_throughputs(self):
        stored = list((SOURCE / "bench/tests/fuzz/runs").glob("format-[12]-*.json"))
        self.assertTrue(stored)
        for path in stored:
            first_format = load(path)["context"]["format_version"] == 1
            rows = {"{puzzle}/{dataset}/{variant}/{schedule}/threads:{threads}".format(**row): row
                    for row in self.rows(path)}
            self.assertCountEqual(rows, {entry["name"] for entry in repetitions(path)})
            serial = [name for name, row in rows.items()
                      if row["schedule"] == "serial" and row["items_per_second"]]
            self.assertTrue(serial)
            for name in serial:
                times = [entry["real_time"] / 1e9 / entry["instances"]
                         for entry in repetitions(path) if entry["name"] == name]
                seconds = geometric_mean(times) if first_format else fmean(times)
                self.assertAlmostEqual(float(rows[name]["items_per_second"]) * seconds, 1, places=4)


unittest.main()
