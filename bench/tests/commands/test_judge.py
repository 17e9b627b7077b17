import json
import os
import re
import unittest
from pathlib import Path

from harness import BRICKS_SUBMISSION, MAZE_SUBMISSION, UNRULY, CommandTest


class JudgeTest(CommandTest):
    def judge(self, line, *program, status=1):
        return json.loads(self.out(f"judge {line} --format jsonl --", *program, status=status))


class Submissions(JudgeTest):
    BRICKS = "bricks --seed 1 --time-limit 60 --shrink-seconds 300"

    def test_right_programs_are_accepted(self):
        result = self.judge(self.BRICKS + " --seconds 0.2", BRICKS_SUBMISSION, status=0)
        self.assertGreater(result["instances"], 1000)
        self.assertLess(result["peak_megabytes"], 40)
        line = "maze --dataset maze-record --time-limit 60"
        result = self.judge(line, *MAZE_SUBMISSION, status=0)
        self.assertEqual(result["verdict"], "accepted")

    def test_a_slip_gets_a_small_input_a_hint_and_a_replay(self):
        result = self.judge(self.BRICKS + " --save small", BRICKS_SUBMISSION, "no-upward")
        self.assertEqual(result["verdict"], "wrong answer")
        self.assertLess(len(result["input"].split()), 40)
        self.assertEqual(result["hints"], ["no-upward-blast"])
        self.assertEqual(self.out("solve bricks small"), result["expected"])
        self.out("inspect bricks --strict small")
        replayed = self.call(["sh", "-c", result["replay"]]).stdout
        self.assertEqual(replayed.split(), result["actual"].split())

    def test_a_hint_counts_each_instance_once(self):
        logged = ("sh", "-c", 'tee "$(mktemp input.XXXXXXXX)" | "$0" no-upward', BRICKS_SUBMISSION)
        text = self.out(f"judge {self.BRICKS} --", *logged, status=1)
        compared = int(re.findall(r"on the ([\d,]+) instances", text)[0].replace(",", ""))
        boards = set()
        for path in Path().glob("input.*"):
            lines = path.read_text().splitlines()[1:]
            while lines:
                end = 1 + int(lines[0].split()[2])
                boards.add(tuple(lines[:end]))
                del lines[:end]
        self.assertLessEqual(compared, len(boards))

    def test_a_slip_in_python(self):
        text = self.out("judge maze --seed 1 --time-limit 60 --", *MAZE_SUBMISSION, "three-turns",
                        status=1)
        for part in ("Wrong answer", "seed 1", "Expected", "Actual", "Our solution", "To replay"):
            self.assertIn(part, text)

    def test_state_that_leaks_keeps_two_cases(self):
        result = self.judge(self.BRICKS, BRICKS_SUBMISSION, "leak")
        self.assertTrue(result["leaks_state"])
        self.assertTrue(result["input"].startswith("2\n"))

    def test_a_crash_keeps_its_cause(self):
        result = self.judge(self.BRICKS, BRICKS_SUBMISSION, "crash")
        self.assertIn("SIGABRT", result["reason"])
        self.assertEqual(result["stderr"], "cannot take a 7\n")
        self.assertEqual(sorted(result["input"].split()[4:]), ["0", "0", "0", "7"])

    def test_a_command_that_cannot_start_is_no_verdict(self):
        self.refused("cannot start", "judge maze --dataset maze-record -- ./missing")
        self.refused("after --", "judge maze")


class UnrulyPrograms(JudgeTest):
    ONCE = "maze --dataset closed --shrink-seconds 0"

    def setUp(self):
        super().setUp()
        Path("closed").write_text("0" * 125)
        os.mkdir("pids")

    def verdict(self, manner, limits="--time-limit 60", status=1):
        result = self.judge(f"{self.ONCE} {limits}", *UNRULY, manner, "pids", status=status)
        return result["verdict"]

    def survivors(self):
        started = os.listdir("pids")
        self.assertTrue(started)
        return [number for number in started if Path("/proc", number).exists()]

    def test_one_that_hangs_and_ignores_sigterm(self):
        self.assertEqual(self.verdict("hang", "--time-limit 2"), "time limit")
        self.assertEqual(self.survivors(), [])

    def test_floods(self):
        self.assertEqual(self.verdict("flood"), "output limit")
        self.assertEqual(self.verdict("flood-errors", "--time-limit 0.3"), "time limit")

    def test_too_much_memory(self):
        self.assertEqual(self.verdict("hog", "--time-limit 60 --memory-limit 150"), "memory limit")

    def test_malformed_output(self):
        self.assertEqual(self.judge(self.ONCE, "echo", "$HOME")["actual"], "$HOME\n")
        self.assertEqual(self.judge(self.ONCE, "true")["verdict"], "malformed output")

    def test_a_child_that_leaves_the_process_group(self):
        self.assertEqual(self.verdict("orphan", status=0), "accepted")
        self.assertEqual(self.survivors(), [])

    def test_a_failure_that_does_not_repeat(self):
        result = self.judge(self.ONCE + " --time-limit 60", *UNRULY, "once", "pids")
        self.assertFalse(result["repeats"])

    def test_a_slow_run_is_repeated_before_it_is_blamed(self):
        self.assertEqual(self.verdict("slow-once", "--time-limit 3", status=0), "accepted")

    def test_an_interrupt_keeps_the_failure_that_was_found(self):
        line = "judge maze --dataset closed --time-limit 999 --save failing --"
        process = self.start(line, *UNRULY, "crash-then-hang", "pids")
        self.wait_until(lambda: len(os.listdir("pids")) == 2)
        self.interrupt(process)
        self.assertEqual(self.out("solve maze failing"), "-1\n")

    def test_our_own_end_is_the_programs_too(self):
        for count, number in enumerate((2, 9)):
            process = self.start(f"judge {self.ONCE} --time-limit 999 --", *UNRULY, "hang", "pids")
            self.wait_until(lambda: len(os.listdir("pids")) > count)
            self.interrupt(process, number)
            self.wait_until(lambda: not self.survivors())

    def test_peak_memory_is_the_programs_own(self):
        self.out("generate maze --count 500000 -o many")  # We then hold over 100 MB.
        result = self.judge("maze --dataset closed many --shrink-seconds 0", "echo", "-1")
        self.assertTrue(0 < result["peak_megabytes"] < 40, result["peak_megabytes"])


unittest.main()
