"""Where -o and --save lead, and what becomes of a result when something gets in its way."""

import json
import os
import shlex
import signal
import subprocess
import unittest
from pathlib import Path

from harness import PATIENCE, QUICKLY, CommandTest, command

MAZE = "11\n" * 4
BENCH = f"bench maze --dataset maze-record --variant fast --threads 1 {QUICKLY}"
# With a data set, `judge` spends no time on making a suite.
JUDGE = "judge maze --dataset maze-judge --shrink-seconds 0"
WRONG = "#!/bin/sh\necho 7\n"


class OutputTest(CommandTest):
    def shell(self, script, status=0):
        """Runs a script in which `p` is the program."""
        return self.call(["bash", "-c", f'p() {{ "$0" "$@"; }}; {script}', *command("")], status)

    def piped(self, line, **options):
        process = subprocess.Popen(command(line), stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE, text=True, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def solving_into(self, path, **options):
        """A run that holds its output, as it has read more than a pipe holds."""
        process = self.piped(f"solve maze --threads 1 -o {path}", **options)
        process.stdin.write(MAZE + ("#" * 999 + "\n") * 2000)
        process.stdin.flush()
        return process


class UsersPrograms(OutputTest):
    def test_are_never_replaced(self):
        Path("sol").write_text(WRONG)
        Path("sol").chmod(0o755)
        os.link("sol", "twin")
        on_path = {**os.environ, "PATH": f"{os.getcwd()}:{os.environ['PATH']}"}
        for line in (
            f"{JUDGE} --save sol -- sh sol",
            f"{JUDGE} --save twin -- ./sol",
            f"{JUDGE} --save sol -- sh -c 'sh ./sol; true'",
            f"{JUDGE} --save sol sol",
            "compare maze --program mine=./sol -o sol",
            "compare maze --program 'mine=sh sol' -o ./sol",
        ):
            with self.subTest(line):
                self.refused("also an input", "", *shlex.split(line))
        os.mkdir("elsewhere")
        self.refused("also an input", f"{JUDGE} --save ../sol -- sol", cwd="elsewhere", env=on_path)
        self.assertEqual(Path("sol").read_text(), WRONG)


class Streams(OutputTest):
    def test_a_log_is_added_to(self):
        Path("in").write_text(MAZE)
        Path("log").write_text("earlier\n")
        os.symlink("/dev/stderr", "link")
        forms = ("/dev/stderr 2>>log", "/dev/fd/1 >>log", "/dev/stdout >>log", "link 2>>log",
                 "/proc/self/fd/7 7>>log", "/proc/$$/fd/8")
        self.shell("exec 8>>log; " + " && ".join(f"p solve maze in -o {form}" for form in forms))
        self.assertEqual(Path("log").read_text(), "earlier\n" + "3\n" * len(forms))

    def test_a_stream_that_is_not_for_writing_or_is_the_input(self):
        Path("in").write_text(MAZE)
        self.assertIn("cannot write", self.shell("p generate maze -o /dev/stdin <in", 2).stderr)
        self.assertIn("also an input", self.shell("p solve maze in >>in", 2).stderr)
        self.assertEqual(Path("in").read_text(), MAZE)

    def test_a_fifo_gets_the_whole_run(self):
        os.mkfifo("fifo")
        process = self.start(BENCH + " -o fifo")
        self.assertTrue(json.loads(Path("fifo").read_text())["context"]["complete"])
        self.assertEqual(process.wait(PATIENCE), 0)
        self.assertEqual(os.listdir(), ["fifo"])

    def test_files_are_saved_though_nobody_listens(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        Path("sol").write_text(WRONG)
        for line, status in ((f"{JUDGE} --threads 1 --save failing -- sh sol", 1),
                             (BENCH + " -o run", 0)):
            done = subprocess.run(command(line), stdout=writer, stderr=writer, timeout=PATIENCE)
            self.assertEqual(done.returncode, status)
        self.assertNotEqual(self.out("solve maze failing"), "7\n")
        self.out("report run")

        self.shell(f"p {JUDGE} --threads 1 --save again -- sh sol >&-", 2)
        self.assertEqual(Path("again").read_text(), Path("failing").read_text())

    def test_a_coprocess_gets_each_answer_before_it_asks_again(self):
        process = self.piped("solve maze --threads 2")
        for maze in (MAZE, "1 1\n" * 4, "```\n" + MAZE + "```\n", "11\r" * 4):
            process.stdin.write(maze)
            process.stdin.flush()
            self.assertEqual(process.stdout.readline(), "3\n")


class Results(OutputTest):
    def test_one_run_holds_a_path_at_a_time(self):
        first = self.solving_into("out")
        os.symlink("out", "link")
        for line in ("generate maze -o out", "generate maze -o link", BENCH + " -o ./out"):
            self.refused("already being written", line)
        self.out("generate maze -o other")
        first.communicate(timeout=PATIENCE)
        self.assertEqual((first.returncode, Path("out").read_text()), (0, "3\n"))
        self.out("generate maze -o out")

    def test_kill_9_leaves_nothing(self):
        try:
            os.close(os.open(".", os.O_TMPFILE | os.O_WRONLY))
        except OSError:
            self.skipTest("this file system has no files without a name")
        self.interrupt(self.solving_into("out"), signal.SIGKILL)
        self.assertEqual(os.listdir(), [])
        self.out("generate maze -o out")

    def assert_kept(self, process, folder):
        error = process.communicate(timeout=PATIENCE)[1]
        self.assertEqual(process.returncode, 2)
        kept = Path(error.split("the result is kept in ")[1].strip())
        self.assertEqual((kept.parent.resolve(), kept.read_text()), (Path(folder).resolve(), "3\n"))

    def test_a_result_that_cannot_take_its_place_is_kept_beside_it(self):
        process = self.solving_into("out")
        os.mkdir("out")
        self.assert_kept(process, ".")
        self.assertEqual(len(os.listdir()), 2)

    def test_a_result_whose_folder_has_gone_is_kept_too(self):
        os.mkdir("spare")
        os.mkdir("folder")
        process = self.solving_into("folder/out", env={**os.environ, "TMPDIR": "spare"})
        os.rename("folder", "moved")
        self.assert_kept(process, "spare")


class Signals(OutputTest):
    def test_the_program_dies_of_its_signal_and_leaves_nothing(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            def not_ignored():
                signal.signal(signal.SIGHUP, signal.SIG_DFL)
            process = self.solving_into("out", preexec_fn=not_ignored)
            process.send_signal(number)
            self.assertEqual((process.wait(PATIENCE), os.listdir()), (-number, []))

    def test_a_deferred_interrupt_stops_a_shell_loop(self):
        Path("sol").write_text("touch started; exec sleep 600\n")
        script = f'for i in 1 2; do "$0" {JUDGE} --time-limit 600 -- sh sol; touch went_on; done'
        shell = subprocess.Popen(["bash", "-c", script, *command("")], start_new_session=True,
                                 stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                                 preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(shell.kill)
        self.wait_until(lambda: Path("started").exists() or Path("went_on").exists())
        os.killpg(shell.pid, signal.SIGINT)
        self.assertEqual(shell.wait(PATIENCE), -signal.SIGINT)
        self.assertFalse(Path("went_on").exists())


class Pasted(OutputTest):
    def test_what_is_skipped_or_in_doubt_is_told(self):
        result = self.call(command("solve maze"), stdin=MAZE + "Example 2\n" + MAZE)
        self.assertEqual(result.stdout, "3\n3\n")
        self.assertIn("skipped 1 line", result.stderr)
        Path("swapped").write_text("1\n1 2 4\n0 2 0 0\n1 1 1 1\n")
        for name in ("solve", "inspect"):
            self.assertIn("swapped:3:1: W and H may be swapped",
                          self.call(command(f"{name} bricks swapped")).stderr)


unittest.main()
