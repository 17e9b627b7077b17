"""What the tests of the commands share. Each test runs in an empty folder of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("PUZZLEBENCH_BUILD", SOURCE / "build"))
PROGRAM = os.environ.get("PUZZLEBENCH_PROGRAM", str(BUILD / "puzzlebench"))
BRICKS_SUBMISSION = str(BUILD / "bricks_submission")
MUTANT = str(BUILD / "mutant")
MAZE_SUBMISSION = [sys.executable, str(SOURCE / "bench/tests/programs/maze.py")]
UNRULY = [sys.executable, str(SOURCE / "bench/tests/programs/unruly.py")]

# Sanitizers reserve terabytes of address space and hold freed memory back.
SANITIZED = "-fsanitize=address" in (BUILD / "CMakeCache.txt").read_text()
PATIENCE = 600  # Only ends a test that would hang.
QUICKLY = "--repetitions 3 --min-time 0 --time-limit 60"


def command(line, *more):
    return [PROGRAM, *line.split(), *map(str, more)]


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def call(self, words, status=0, stdin="", **options):
        options.setdefault("stdout", subprocess.PIPE)
        result = subprocess.run(
            words, input=stdin, stderr=subprocess.PIPE, text=True, timeout=PATIENCE, **options
        )
        self.assertEqual(result.returncode, status, f"{words}\n{result.stdout}{result.stderr}")
        return result

    def out(self, line, *more, **options):
        """Runs the program on the words of `line` and then `more`, and returns its output."""
        return self.call(command(line, *more), **options).stdout

    def refused(self, reason, line, *more, **options):
        self.assertIn(reason, self.call(command(line, *more), status=2, **options).stderr)

    def start(self, line, *more):
        process = subprocess.Popen(
            command(line, *more), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def interrupt(self, process, number=2):
        process.send_signal(number)
        self.assertEqual(process.wait(PATIENCE), -number)


def load(path):
    return json.loads(Path(path).read_text())
