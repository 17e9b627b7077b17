"""Nothing that goes wrong damages an earlier file, and no input takes much memory."""

import os
import resource
import subprocess
import unittest
from pathlib import Path

from harness import SANITIZED, CommandTest, command

ENDLESSLY = "generate maze --count 1000000000"


def limit(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


class EarlierFiles(CommandTest):
    def setUp(self):
        super().setUp()
        Path("kept").write_text("11\n" * 4)

    def tearDown(self):
        self.assertEqual(os.listdir(), ["kept"])
        self.assertEqual(Path("kept").read_text(), "11\n" * 4)

    def test_a_full_disk(self):
        self.refused("No space left", "solve maze kept -o /dev/full")
        small = limit(resource.RLIMIT_FSIZE, 100)
        self.refused("cannot write kept", "generate maze -o kept", preexec_fn=small)
        self.refused("cannot write", "bench maze --dataset maze-record --variant fast -o kept",
                     preexec_fn=small)

    def test_an_unwritable_path_is_refused_before_the_work(self):
        self.refused("cannot write kept/x", ENDLESSLY + " -o kept/x")
        self.refused("cannot write no/x", "mine maze --goal answer --seconds 9999 -o no/x")

    def test_bad_input(self):
        self.refused("expected 0 or 1", "solve maze -o kept", stdin="11\n" * 4 + "12\n")

    def test_an_output_that_is_also_the_input(self):
        self.refused("also an input", "solve maze kept -o ./kept")
        self.call(["sh", "-c", '"$0" solve maze -o kept < kept', *command("")], status=2)

    def test_a_folder_that_has_files(self):
        self.refused("already has files", "suite maze -o .")

    def test_an_interrupt(self):
        with subprocess.Popen(command("solve maze -o kept"), stdin=subprocess.PIPE) as process:
            assert process.stdin
            process.stdin.write(b"11\n" * 400000)  # More than a pipe holds, so it is under way.
            process.stdin.flush()
            self.interrupt(process)

    def test_a_closed_pipe_is_quiet(self):
        script = f'"$0" {ENDLESSLY} | "$0" solve maze | head -n 1'
        result = self.call(["bash", "-c", script, *command("")])
        self.assertEqual((len(result.stdout.split()), result.stderr), (1, ""))


@unittest.skipIf(SANITIZED, "sanitizers need more memory than the program does")
class Memory(CommandTest):
    CAP = staticmethod(limit(resource.RLIMIT_DATA, 100 << 20))
    CAP_FOR_RUNS = staticmethod(limit(resource.RLIMIT_DATA, 300 << 20))

    def test_a_million_instances_stream_in_100_mb(self):
        for puzzle in ("bricks", "maze"):
            script = f'"$0" generate {puzzle} --count 1000000 --threads 2 ' \
                     f'| "$0" solve {puzzle} --threads 2 | wc -l'
            result = self.call(["bash", "-c", script, *command("")], preexec_fn=self.CAP)
            self.assertEqual(int(result.stdout), 1000000)

    def test_endless_files_are_refused_at_their_limits(self):
        for reason, line in (
            ("line of at most 16 MiB", "solve maze --threads 1 /dev/zero"),
            ("limit of 1 MiB", "datasets --recipes /dev/zero"),
        ):
            self.refused(reason, line, preexec_fn=self.CAP, stdout=subprocess.DEVNULL)
        self.refused("limit of 64 MiB", "report /dev/zero", preexec_fn=self.CAP_FOR_RUNS)

    def test_a_run_of_many_small_values_is_refused(self):
        Path("run").write_text("[" + "{}," * 5000000 + "0]")
        self.refused("limit of 2000000 values", "report run", preexec_fn=self.CAP_FOR_RUNS)


unittest.main()
