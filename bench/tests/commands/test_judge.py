"""`judge` on real processes. judge_test.cpp covers the rules on time, with a fake program."""

import json
import os
import subprocess
import unittest
from pathlib import Path

from harness import (BRICKS_SUBMISSION, MAZE_SUBMISSION, MUTANT, UNRULY, CommandTest,
                     command)


class JudgeTest(CommandTest):
    def judge(self, line, *program, status=1):
        return json.loads(self.out(f"judge {line} --format jsonl --", *program, status=status))


class Submissions(JudgeTest):
    BRICKS = "bricks --seed 1 --time-limit 60 --shrink-seconds 300"

    def test_right_programs_are_accepted(self):
        result = self.judge(self.BRICKS + " --seconds 0.2", BRICKS_SUBMISSION, status=0)
        self.assertGreater(result["instances"] + result["untried"], 1000)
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

    def test_a_slip_in_the_maze_is_explained_in_text(self):
        text = self.out("judge maze --seed 1 --time-limit 60 --shrink-seconds 0 --", MUTANT, "maze",
                        "three-turns", status=1)
        self.assertRegex(text, r"(?s)^Wrong answer.*seed 1.*Expected.*Actual.*Our solution"
                               r".*Hint.*three-turns.*To replay")

    def test_a_debug_figure_is_not_taken_for_a_wrong_answer(self):
        for script in ('echo 7; "$@"', '"$@"; echo 7', 'echo "took 7 ms"; "$@"',
                       'echo "answer: $("$@")"; echo 7'):
            result = self.judge("maze --dataset maze-judge --time-limit 60 --shrink-seconds 0",
                                "sh", "-c", script, "sh", *command("solve maze --threads 1"))
            self.assertEqual(result["verdict"], "malformed output")

    def test_a_constant_gets_no_hint(self):
        line = "maze --dataset maze-judge --time-limit 60 --shrink-seconds 0"
        self.assertIn("read none of its input", self.judge(line, "echo", "-1")["remarks"][0])
        result = self.judge(line, "sh", "-c", "cat > /dev/null; echo -1")
        self.assertEqual(result["hints"] + result["weak_hints"], [])

    def test_a_crash_keeps_its_cause(self):
        result = self.judge(self.BRICKS, BRICKS_SUBMISSION, "crash")
        self.assertIn("SIGABRT", result["reason"])
        self.assertEqual(result["stderr"], "cannot take a 7\n")
        self.assertEqual(sorted(result["input"].split()[4:]), ["0", "0", "0", "7"])

    def test_a_command_that_cannot_start_is_no_verdict(self):
        self.refused("cannot start", "judge maze --dataset maze-record -- ./missing")
        self.refused("after --", "judge maze")
        self.refused("put -- before", "judge maze ./a.out")
        for interpreter in ("/bin/sh", "/usr/bin/env sh"):
            Path("script").write_text(f"#!{interpreter}\r\necho -1\r\n")
            os.chmod("script", 0o755)
            self.refused("CRLF", "judge maze --dataset maze-record -- ./script")


class OwnFiles(JudgeTest):
    """Boards of one row of 1s, for a script that goes by the first line of each."""

    ONE, TWO, EMPTY = "1 2 2\n0 0\n1 0\n", "1 3 2\n0 0 0\n1 1 0\n", "1 4 2\n" + "0 0 0 0\n" * 2
    FILES = "bricks --dataset boards"
    LINE = FILES + " --time-limit 60 --shrink-seconds 0"

    def boards(self, *boards):
        os.mkdir("boards")
        Path("boards/1.in").write_text(f"{len(boards)}\n" + "".join(boards))

    def script(self, one="echo \\#$n 0", two="echo \\#$n 1", empty="echo \\#$n 0"):
        cases = f"'1 2 2') {one};; '1 3 2') {two};; '1 4 2') {empty};; *) continue;;"
        return "sh", "-c", f"n=1; while read line; do case $line in {cases} esac; n=$((n+1)); done"

    def test_slowness_hides_no_wrong_answer(self):
        self.boards(self.ONE, self.TWO)
        script = self.script(one="sleep 600", two="echo \\#$n 7")
        result = self.judge(self.FILES + " --time-limit 1 --shrink-seconds 0", *script)
        self.assertEqual((result["verdict"], result["actual"]), ("wrong answer", "#1 7\n"))
        self.assertEqual(result["overrun"]["verdict"], "time limit")
        self.assertIn("CPU time", result["overrun"]["reason"])

    def test_state_that_leaks_keeps_two_cases(self):
        self.boards(self.TWO, self.ONE, self.TWO)
        result = self.judge(self.FILES + " --time-limit 60 --shrink-seconds 300",
                            BRICKS_SUBMISSION, "leak")
        self.assertTrue(result["leaks_state"])
        self.assertTrue(result["input"].startswith("2\n"))

    def test_a_failure_on_a_board_without_bricks_says_so(self):
        self.boards(self.EMPTY, self.ONE, self.TWO)
        result = self.judge(self.LINE, *self.script(empty="exit 3"))
        self.assertEqual((result["verdict"], result["doubtful"]["verdict"]), ("crash", "crash"))
        self.assertIn("only on a board without bricks", result["remarks"][0])

    def test_reading_through_dev_stdin_is_reading(self):
        self.boards(self.ONE)
        result = self.judge(self.LINE, "sh", "-c", "cat /dev/stdin >&2; echo '#1 7'")
        self.assertNotIn("read none", str(result["remarks"]))

    def test_layouts(self):
        self.boards(self.ONE)
        result = self.judge(self.LINE, *self.script(one="echo '# 1 0'"))
        self.assertEqual(result["verdict"], "malformed output")
        result = self.judge(self.LINE, *self.script(one="echo 7"))
        self.assertEqual((result["verdict"], result["malformed"]["verdict"]),
                         ("wrong answer", "malformed output"))
        result = self.judge(self.LINE, *self.script(one="echo '#1  0'"), status=0)
        self.assertIn("may refuse the layout", result["remarks"][0])

    def test_seconds_add_fresh_tests(self):
        self.boards(self.ONE)
        self.assertIsNone(self.judge(self.LINE, *self.script(), status=0)["seed"])
        result = self.judge(self.LINE + " --seconds 600 --seed 5", *self.script())
        self.assertEqual(result["seed"], 5)

    def test_saving_spares_the_program_and_needs_no_reader(self):
        self.boards(self.ONE)
        Path("mine.py").write_text("print('#1 7')\n")
        self.refused("mine.py", f"judge {self.LINE} --save mine.py -- python3 mine.py")
        self.refused("mine.py",
                     "judge bricks mine.py --dataset boards --shrink-seconds 0 --save ./mine.py")
        self.assertEqual(Path("mine.py").read_text(), "print('#1 7')\n")
        reader, writer = os.pipe()
        os.close(reader)
        subprocess.run(command(f"judge {self.LINE} --save kept -- true"), stdout=writer,
                       stderr=subprocess.DEVNULL)
        os.close(writer)
        self.assertEqual(Path("kept").read_text(), "1\n" + self.ONE)

    def test_the_verdict_is_printed_even_if_it_cannot_be_saved(self):
        self.boards(self.ONE)
        for path in ("/dev/full", "no/such/folder"):
            result = self.call(command(f"judge {self.LINE} --save {path} -- echo", "#1 7"), 2)
            self.assertIn("Wrong answer", result.stdout)
            self.assertIn("--save: ", result.stderr)

    def test_any_size_takes_a_file_as_it_is(self):
        self.out("generate bricks --count 60 --shots 6 --width 3 --height 9 --bombs 0.3 -o six")
        self.refused("--any-size", "judge bricks --dataset six --", BRICKS_SUBMISSION)
        self.refused("--dataset", "judge bricks --any-size --", BRICKS_SUBMISSION)
        self.boards(self.ONE)
        self.assertEqual(self.judge("bricks --dataset six boards", BRICKS_SUBMISSION,
                                    status=0)["instances"], 1)
        line = "bricks --dataset six --any-size --time-limit 60"
        result = self.judge(line, BRICKS_SUBMISSION, status=0)
        self.assertEqual((result["instances"], result["runs"]), (60, 1))
        result = self.judge(line + " --shrink-seconds 0", BRICKS_SUBMISSION, "leak")
        self.assertEqual(result["verdict"], "wrong answer")


class SlowPrograms(JudgeTest):
    """A program that is slow only on the first maze without walls that it meets.

    It is stopped there, and takes some seconds when that test is repeated. Each test chooses them
    so that a loaded machine has about 2 s to spare before the verdict could change.
    """

    LINE = "maze --seed 1 --seconds 0 --time-limit 1 --shrink-seconds 0 --threads 1"
    SCRIPT = """maze=$(cat)
        case $maze in *0*) echo "$maze" | "$@"; exit;; esac
        mkdir first 2>/dev/null && exec sleep 600
        mkdir second 2>/dev/null && sleep $0
        echo 12"""

    def slow(self, seconds):
        return "sh", "-c", self.SCRIPT, seconds, *command("solve maze --threads 1")

    def test_a_worst_case_is_excused(self):
        result = self.call(command(f"judge {self.LINE} --", *self.slow(1.1)))
        self.assertRegex(result.stdout, r"^Accepted.*\nEvery answer that it gave was right")
        self.assertIn("light test 1 of 30", result.stderr)

    def test_it_fails_with_worst_case(self):
        result = self.judge(self.LINE + " --worst-case", *self.slow(2.9))
        self.assertEqual(result["verdict"], "time limit")

    def test_it_fails_on_the_users_own_files(self):
        Path("mazes").write_text("0" * 125 + "\n" + "1" * 125)
        result = self.judge(self.LINE + " --dataset mazes", *self.slow(2.9))
        self.assertEqual(result["verdict"], "time limit")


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
        self.assertEqual(self.verdict("hang", "--time-limit 1"), "time limit")
        self.assertEqual(self.survivors(), [])

    def test_floods(self):
        self.assertEqual(self.verdict("flood"), "output limit")
        self.assertEqual(self.verdict("flood-errors", "--time-limit 0.1"), "time limit")

    def test_too_much_memory(self):
        self.assertEqual(self.verdict("hog", "--time-limit 60 --memory-limit 150"), "memory limit")

    def test_shared_memory_counts_once(self):
        self.assertEqual(self.verdict("forks", "--time-limit 60 --memory-limit 150", 0), "accepted")

    def test_malformed_output(self):
        line = self.ONCE + " --time-limit 60"
        self.assertEqual(self.judge(line, "echo", "$HOME")["actual"], "$HOME\n")
        self.assertEqual(self.judge(line, "true")["verdict"], "malformed output")

    def test_a_child_that_leaves_the_process_group(self):
        self.assertEqual(self.verdict("orphan", status=0), "accepted")
        self.assertEqual(self.survivors(), [])

    def test_a_failure_that_does_not_repeat(self):
        result = self.judge(self.ONCE + " --time-limit 60", *UNRULY, "once", "pids")
        self.assertFalse(result["repeats"])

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
        self.out("generate maze --count 200000 --density 1 -o many")  # We then hold 65 MB.
        result = self.judge("maze --dataset closed many --shrink-seconds 0", "echo", "-1")
        self.assertTrue(0 < result["peak_megabytes"] < 40, result["peak_megabytes"])


unittest.main()
