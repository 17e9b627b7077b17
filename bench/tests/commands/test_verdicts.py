"""Conclusions that must not be false: on time-outs, faulty variants and programs that change."""

import csv
import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from harness import BRICKS_SUBMISSION, BUILD, PATIENCE, PROGRAM, QUICKLY, CommandTest, command, load

# One shot clears it, but an exhaustive search goes on through 12^9 sequences.
CLEARABLE = "1\n9 12 2\n" + "0 " * 12 + "\n1" + " 0" * 11 + "\n"


def planted(fault, line):
    return ["env", f"PLANTED={fault}", str(BUILD / "planted"), *line.split()]


class Verdicts(CommandTest):
    def setUp(self):
        super().setUp()
        self.out("generate bricks --count 5 --shots 2 --width 4 --height 4 --fill 1 -o few")

    def rows(self):
        table = csv.DictReader(self.out("report run.json --format csv").splitlines())
        return {row["variant"]: row for row in table}

    def test_a_search_that_was_cut_off_is_proven_but_has_no_time(self):
        Path("board").write_text(CLEARABLE)
        limited = "--variant reference --time-limit 0.2"
        self.assertEqual(self.out(f"solve bricks board {limited}"), "#1 0\n")
        self.assertNotIn("work of", self.out(f"inspect bricks board {limited}"))
        self.out(f"compare bricks --dataset board {limited} -o run.json")
        self.assertIn("out of time", self.rows()["reference"]["status"])

    def test_a_variant_that_ignores_its_deadline_is_named_and_one_signal_ends_the_run(self):
        line = "compare bricks --dataset few --variant mine --time-limit 0.1"
        with subprocess.Popen(planted("endless", line), stderr=subprocess.PIPE, text=True) as run:
            try:
                assert run.stderr
                self.assertRegex(run.stderr.readline(), r"'mine' is still running .*expired\(\)")
                run.terminate()
                self.assertEqual(run.wait(PATIENCE), -15)
            finally:
                run.kill()

    def test_a_solution_that_does_not_attain_its_answer_is_not_shown(self):
        line = "solve bricks few --variant mine "
        shown = self.call(planted("false-solution", line + "--show"), status=1)
        self.assertRegex(shown.stderr, "'mine' is faulty: .* case 1 .*5 such cases")
        self.assertNotIn("at the end", shown.stdout)
        lines = self.call(planted("false-solution", line + "--format jsonl"), status=1).stdout
        self.assertEqual(list(json.loads(lines.splitlines()[0])),
                         ["case", "answer", "false_solution"])
        self.assertIn("at the end", self.call(planted(1, line + "--show")).stdout)

    def test_resuming_measures_a_class_again_where_a_program_has_changed(self):
        def hand_in(name, program=PROGRAM, arguments='"solve", "bricks", "--threads=1"'):
            words = f'"{program}", "", {arguments}, (char*)0'
            Path("class", name + ".c").write_text(
                f"#include <unistd.h>\nint main() {{ return execl({words}); }}\n")

        line = f"compare bricks --dataset few --programs class --variant fast {QUICKLY} -o run.json"
        os.mkdir("class")
        hand_in("kim")
        self.out(line)
        first = load("run.json")
        self.out(line + " --resume")
        self.assertEqual(load("run.json")["context"], first["context"])

        hand_in("kim", BRICKS_SUBMISSION, '"no-upward"')
        hand_in("lee")
        text = self.out(line + " --resume", status=1)
        (reason, number), = re.findall(r"kim: wrong answer: (.*), in built-in test (\d+)", text)
        self.out("suite bricks -o suite")
        line = f"judge bricks class/kim.c --dataset suite/{number}.in --shrink-seconds 0"
        self.assertIn(reason.split(": ")[-1], self.out(line, status=1))
        rows = self.rows()
        self.assertEqual((rows["kim"]["rank"], rows["kim"]["repetitions"]), ("", "0"))
        self.assertEqual((rows["lee"]["repetitions"], rows["fast"]["repetitions"]), ("3", "3"))

    def test_a_bad_data_set_is_refused_before_a_class_is_judged(self):
        os.mkdir("class")
        Path("class/kim.c").write_text("int main() {}\n")
        Path("bad").write_text("1\n1 2 2\n1 x\n")
        result = self.call(command("compare bricks --programs class --dataset bad"), status=2)
        self.assertIn("bad:3:", result.stderr)
        self.assertNotIn("judging", result.stderr)

    def test_resuming_notices_that_a_commands_file_has_changed(self):
        line = f"compare bricks --dataset few --variant fast {QUICKLY} -o run.json --resume"
        right = f"exec '{BRICKS_SUBMISSION}'"
        for text, status in ((right, 0), ("echo '#1 99'", 1), (right, 0)):
            Path("mine.sh").write_text(text)
            self.out(line, "--program", "mine=sh mine.sh", status=status)


unittest.main()
