"""Traces, split depths and projections, and the limits that the schedules keep to."""

import csv
import io
import resource
import signal
import time
import unittest

from harness import PATIENCE, QUICKLY, SANITIZED, CommandTest, load


class Traces(CommandTest):
    def trace(self, puzzle, shape):
        self.out(f"generate {puzzle} --count 1 {shape} -o one.txt")
        self.out(
            f"bench {puzzle} --dataset one.txt --variant bitboard --split search --threads 2",
            *f"--split-depth 1 {QUICKLY} --trace trace.json -o run.json".split(),
        )
        return load("trace.json")["traceEvents"]

    def test_depth_one_is_the_twelve_columns_on_a_lane_for_each_worker(self):
        events = self.trace("bricks", "--shots 4 --width 12")
        lanes = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
        self.assertEqual(list(lanes.values()), ["worker 0", "worker 1"])
        tasks = [e for e in events if e["name"].startswith("column")]
        self.assertCountEqual([e["name"] for e in tasks], [f"column {n}" for n in range(12)])
        for task in tasks:
            self.assertEqual((task["ph"], task["args"]["work"]), ("X", 1 + 12 + 144 + 1728))
            self.assertIn(task["tid"], lanes)
            self.assertGreater(task["dur"], 0)

        rows = csv.DictReader(io.StringIO(self.out("report run.json --format csv")))
        split = next(row for row in rows if row["schedule"].startswith("search"))
        self.assertTrue(1 < float(split["projected_speedup_8"]) <= 6)
        self.assertTrue(1 < float(split["projected_speedup_64"]) <= 12)

    def test_depth_one_is_the_layer_orders(self):
        names = [e["name"] for e in self.trace("maze", "--side 5") if e["name"].startswith("order")]
        self.assertEqual((len(names), len(set(names))), (120, 120))
        self.assertIn("order 0 2 1 4 3", names)


class Limits(CommandTest):
    def test_fast_refuses_a_split_depth(self):
        self.out("generate bricks --count 1 -o one.txt")
        self.refused("split depth", "solve bricks one.txt --split-depth 1")

    @unittest.skipIf(SANITIZED, "needs a limit on the address space")
    def test_threads_that_cannot_start_are_an_error(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (500_000_000, 500_000_000))

        self.out("generate maze --count 10 -o some.txt")
        for threads in 100, 256:
            line = f"solve maze some.txt --threads {threads}"
            self.refused(f"cannot start {threads} threads", line, preexec_fn=limit)

    def test_a_time_limit_does_not_run_out_while_suspended(self):
        self.out("generate bricks --count 1 --shots 16 --width 16 --height 16 -o deep.txt")
        line = "solve bricks deep.txt --variant reference --threads 1 --time-limit 0.5"
        start = time.monotonic()
        process = self.start(line)
        time.sleep(0.2)
        process.send_signal(signal.SIGSTOP)
        time.sleep(0.6)
        process.send_signal(signal.SIGCONT)
        process.wait(PATIENCE)
        # It needs 0.5 s and the 0.6 s of suspension, and a loaded machine only adds to that.
        self.assertGreater(time.monotonic() - start, 1.0)


unittest.main()
