import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from harness import (BRICKS_SUBMISSION, MAZE_SUBMISSION, MUTANT, SANITIZED, UNRULY, CommandTest,
                     command)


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

    def test_a_mistake_that_explains_only_some_answers_is_not_named(self):
        also_wrong = ("sh", "-c", '"$0" no-upward | sed "s/^#50 .*/#50 -5/"', BRICKS_SUBMISSION)
        result = self.judge(self.BRICKS + " --threads 1", *also_wrong)
        self.assertEqual(result["hints"] + result["weak_hints"], [])

    def test_a_layout_fault_hides_no_wrong_answer(self):
        for layout in ("cut -d ' ' -f 2", "sed 's/^/left: 3\\n/'"):
            result = self.judge(self.BRICKS, "sh", "-c", f'"$0" no-upward | {layout}',
                                BRICKS_SUBMISSION)
            self.assertEqual((result["verdict"], result["hints"], result["malformed"]["verdict"]),
                             ("wrong answer", ["no-upward-blast"], "malformed output"))

    def test_a_debug_figure_is_not_taken_for_a_wrong_answer(self):
        for script in ('echo 7; "$@"', '"$@"; echo 7', 'echo "took 7 ms"; "$@"',
                       'echo "answer: $("$@")"; echo 7'):
            result = self.judge("maze --dataset maze-judge --time-limit 60 --shrink-seconds 0",
                                "sh", "-c", script, "sh", *command("solve maze --threads 1"))
            self.assertEqual(result["verdict"], "malformed output")

    def test_a_constant_gets_no_hint(self):
        result = self.judge("maze --seed 1", "sh", "-c", "echo -1")
        self.assertEqual(result["hints"] + result["weak_hints"], [])
        self.assertIn("read none of its input", result["remarks"][0])
        self.assertIn("the same for every input", result["remarks"][1])
        result = self.judge("maze --seed 1", "sh", "-c", "cat > /dev/null; echo -1")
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
    LINE = "bricks --dataset boards --shrink-seconds 0"

    def boards(self, *boards):
        os.mkdir("boards")
        Path("boards/1.in").write_text(f"{len(boards)}\n" + "".join(boards))

    def script(self, one="echo \\#$n 0", two="echo \\#$n 1", empty="echo \\#$n 0"):
        cases = f"'1 2 2') {one};; '1 3 2') {two};; '1 4 2') {empty};; *) continue;;"
        return "sh", "-c", f"n=1; while read line; do case $line in {cases} esac; n=$((n+1)); done"

    def test_slowness_hides_no_wrong_answer(self):
        self.boards(self.ONE, self.TWO)
        script = self.script(one="sleep 600", two="echo \\#$n 7")
        result = self.judge(self.LINE + " --time-limit 0.5", *script)
        self.assertEqual((result["verdict"], result["actual"]), ("wrong answer", "#1 7\n"))
        self.assertEqual(result["overrun"]["verdict"], "time limit")
        self.assertIn("CPU time", result["overrun"]["reason"])

    def test_a_board_without_bricks_hides_nothing(self):
        self.boards(self.EMPTY, self.ONE, self.TWO)
        result = self.judge(self.LINE, *self.script(empty="exit 3", two="echo \\#$n 7"))
        self.assertEqual(result["verdict"], "wrong answer")
        result = self.judge(self.LINE, *self.script(empty="exit 3"))
        self.assertEqual(result["verdict"], "crash")
        self.assertIn("only on a board without bricks", result["remarks"][0])

    def test_reading_through_dev_stdin_is_reading(self):
        self.boards(self.ONE)
        result = self.judge(self.LINE, "sh", "-c", "cat /dev/stdin >&2; echo '#1 7'")
        self.assertNotIn("read none", str(result["remarks"]))

    def test_layouts(self):
        self.boards(self.ONE)
        result = self.judge(self.LINE, *self.script(one="echo '# 1 0'"))
        self.assertEqual(result["verdict"], "malformed output")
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
        self.refused("mine.py", "judge bricks mine.py --save ./mine.py")
        self.assertEqual(Path("mine.py").read_text(), "print('#1 7')\n")
        reader, writer = os.pipe()
        os.close(reader)
        subprocess.run(command(f"judge {self.LINE} --save kept -- true"), stdout=writer)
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
        self.assertEqual(self.judge(line, BRICKS_SUBMISSION, "leak")["verdict"], "wrong answer")


@unittest.skipIf(SANITIZED, "the program would not keep to the judge's limits")
class SlowPrograms(JudgeTest):
    """A program that sleeps for 4 s on the heaviest files, and far less on ordinary ones."""

    LINE = "bricks --seed 1 --seconds 0 --time-limit 2 --shrink-seconds 0"

    def slow(self, mistake="none", seconds=2.2):
        return MUTANT, "bricks", mistake, 0, seconds

    def test_one_that_is_slow_only_on_the_worst_cases_is_accepted(self):
        result = self.call(command(f"judge {self.LINE} --", *self.slow()))
        self.assertRegex(result.stdout, r"^Accepted.*\nEvery answer that it gave was right")
        self.assertIn("light test 1 of 30", result.stderr)

    def test_that_fails_with_worst_case_or_on_the_users_own_files(self):
        for flags in ("--worst-case", "--dataset bricks-judge"):
            result = self.judge(f"{self.LINE} {flags}", *self.slow())
            self.assertEqual((result["verdict"], result["hangs"]), ("time limit", False))

    def test_one_that_is_slow_on_ordinary_input_fails(self):
        result = self.judge(self.LINE, *self.slow(seconds=100))
        self.assertEqual((result["verdict"], result["overrun"]["test"]),
                         ("time limit", "ordinary random input"))

    def test_a_hang_in_one_case_of_a_file_is_told_from_slowness(self):
        script = 'file=$(cat); case $file in *"4 12 15"*) sleep 600;; esac; echo "$file" | "$@"'
        result = self.judge(self.LINE.replace("shrink-seconds 0", "shrink-seconds 3"),
                            "sh", "-c", script, "sh", MUTANT, "bricks", "none")
        self.assertEqual((result["verdict"], result["hangs"]), ("time limit", True))

    def test_a_hang_on_the_very_first_test_fails(self):
        script = 'file=$(cat); case $file in 1?"2 4 4"*) sleep 600;; esac; echo "$file" | "$@"'
        result = self.judge(self.LINE + " --threads 1", "sh", "-c", script, "sh", MUTANT, "bricks",
                            "none")
        self.assertEqual((result["verdict"], result["hangs"]), ("time limit", True))

    def test_a_hang_fails_although_ordinary_input_passes(self):
        script = 'maze=$(cat); case $maze in *0*) echo "$maze" | "$@";; *) exec sleep 600;; esac'
        result = self.judge("maze --seed 1 --seconds 0 --time-limit 1 --shrink-seconds 0",
                            "sh", "-c", script, "sh", MUTANT, "maze", "none")
        self.assertEqual((result["verdict"], result["hangs"]), ("time limit", True))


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

    def test_the_slow_case_is_the_one_that_is_shown(self):
        Path("boards").write_text("3\n" + OwnFiles.TWO + OwnFiles.ONE + OwnFiles.TWO)
        sleeper = "tee $$.txt | grep -q '^1 2 2' && sleep 600; exec \"$0\" < $$.txt"
        line = "bricks --dataset boards --time-limit 0.3 --shrink-seconds 600"
        result = self.judge(line, "sh", "-c", sleeper, BRICKS_SUBMISSION)
        self.assertEqual(result["verdict"], "time limit")
        self.assertTrue(result["input"].startswith("1\n1 2 2\n"), result["input"])

    def test_floods(self):
        self.assertEqual(self.verdict("flood"), "output limit")
        self.assertEqual(self.verdict("flood-errors", "--time-limit 0.3"), "time limit")

    def test_too_much_memory(self):
        self.assertEqual(self.verdict("hog", "--time-limit 60 --memory-limit 150"), "memory limit")

    def test_shared_memory_counts_once(self):
        self.assertEqual(self.verdict("forks", "--time-limit 60 --memory-limit 150", 0), "accepted")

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
        self.assertEqual(self.verdict("slow-once", "--time-limit 2", status=0), "accepted")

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
        self.out("generate maze --count 300000 --density 1 -o many")  # We then hold 100 MB.
        result = self.judge("maze --dataset closed many --shrink-seconds 0", "echo", "-1")
        self.assertTrue(0 < result["peak_megabytes"] < 40, result["peak_megabytes"])


unittest.main()
