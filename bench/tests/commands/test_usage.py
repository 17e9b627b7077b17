import os
import re
import unittest
from pathlib import Path

from harness import CommandTest


class Usage(CommandTest):
    def test_each_command_has_an_example_a_manual_entry_and_a_completion(self):
        names = re.findall(r"^  ([a-z]+)  ", self.out("--help"), re.MULTILINE)
        self.assertGreaterEqual(len(names), 11)
        for name in names:
            self.assertIn(f"Example:\n  puzzlebench {name} ", self.out(f"{name} --help"))
            self.assertIn(f".SS \\&puzzlebench {name} ", self.out("--man"))
            self.assertIn(name, self.complete(name[:3]))

    def complete(self, *words):
        Path("script").write_text(self.out("--completion"))
        script = 'source ./script; COMP_WORDS=("$0" "$@") COMP_CWORD=$#; _puzzlebench; ' \
                 'echo "${COMPREPLY[@]}"'
        return self.call(["bash", "-c", script, "puzzlebench", *words]).stdout.split()

    def test_completion_knows_flags_and_their_values(self):
        self.assertEqual(self.complete("solve", "m"), ["maze"])
        self.assertEqual(self.complete("solve", "maze", "--sp"), ["--split", "--split-depth"])
        self.assertEqual(self.complete("solve", "maze", "--variant", "fa"), ["fast"])

    def test_an_unknown_name_lists_the_known_ones(self):
        self.refused("solve, generate", "slove")
        self.refused("bricks, maze", "solve chess")
        self.refused("reference, pruned", "solve bricks --variant exhaustive")
        self.refused("random, planted", "generate maze --family chain")
        self.refused("maze-judge", "bench maze --dataset nothing")
        self.refused("portable", "list", env=dict(os.environ, PUZZLEBENCH_TARGET="z80"))

    def test_a_bad_value_names_its_flag(self):
        self.refused("--threads: expected a whole number from 1", "solve maze --threads 0")
        self.refused("--shard: expected I/N", "generate maze --shard 0/2")
        self.refused("--time-limit: expected", "solve maze --time-limit nan")
        self.refused("cannot open missing", "solve maze missing")

    def test_a_folder_is_not_taken_for_a_file(self):
        for name in ("solve", "inspect"):
            self.refused("it is a folder, and not a file", f"{name} maze .")

    def test_an_unknown_flag_is_blamed_and_not_its_value(self):
        self.refused("'--foo' was not expected", "bench --foo 1/2")
        self.refused("'--foo' was not expected", "solve --foo 1/2 maze")
        self.refused("'--foo' was not expected", "--version --foo")

    def test_a_flag_that_we_lack_gets_advice(self):
        self.refused("use bench --repetitions", "bench maze --benchmark_repetitions 3")
        self.refused("choose with bench's --dataset", "--benchmark_filter=maze")
        self.refused("it has no equivalent", "bench --benchmark_color")
        self.refused("use bench --threads", "compare maze --threads=2")
        self.refused("'--threads' was not expected\n", "list --threads 2")

    def test_help_shows_defaults_and_fits_in_100_columns(self):
        text = self.out("help solve")
        self.assertRegex(text, r"--table-size MB .*\(default: 64\)")
        self.assertLessEqual(max(map(len, text.splitlines())), 100)

    def test_a_switch_can_be_turned_off(self):
        self.assertEqual(self.out("solve maze --show=false", stdin="11\n" * 4), "3\n")

    def test_a_number_with_a_leading_zero_is_decimal(self):
        self.assertEqual(self.out("generate maze --seed 010"), self.out("generate maze --seed 10"))
        self.refused("--seed: expected", "generate maze --seed=-1")

    def test_a_file_may_have_brackets_round_its_name(self):
        Path("[m]").write_text("11\n" * 4)
        self.assertEqual(self.out("solve maze [m]"), "3\n")

    def test_the_version_names_the_vector_target(self):
        version = self.out("--version", env=dict(os.environ, PUZZLEBENCH_TARGET="portable"))
        self.assertIn("vector target: portable", version)

    def test_list_has_variants_families_and_data_sets(self):
        for name in ("lexicographic", "needle", "maze-record"):
            self.assertIn(f"  {name} ", self.out("list maze"))


unittest.main()
