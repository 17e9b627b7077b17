"""The commands that make and describe data: generate, mine, suite, inspect and datasets."""

import json
import os
import re
import unittest
from pathlib import Path

from harness import PROGRAM, SOURCE, CommandTest


class Data(CommandTest):
    def test_the_manuals_gnu_parallel_commands(self):
        page = (SOURCE / "docs/datasets.md").read_text()
        script = next(block for block in re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
                      if block.startswith("parallel"))
        path = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"
        self.call(["bash", "-ec", script], env=dict(os.environ, PATH=path, HOME=os.getcwd()))
        shards = [Path(f"part-{index}.txt").read_text() for index in range(1, 5)]
        self.assertEqual("\n".join(shards), self.out("generate maze --count 1000 --seed 7"))
        self.assertEqual(len({path.read_text() for path in Path().glob("mined-*.txt")}), 4)

    def test_an_impossible_answer_is_an_error(self):
        self.refused("no answer can be in 13", "generate maze --answer 13")
        self.refused("found no instance", "generate maze --answer 120 --time-limit 0.1")

    def test_mining_by_steps_is_the_same_on_any_threads(self):
        line = "mine maze --goal answer --steps 3000 --threads"
        self.assertEqual(self.out(line, 1), self.out(line, 5))

    def test_an_interrupted_search_writes_its_best(self):
        # Most of these mazes would keep `exhaustive` busy for hours.
        process = self.start("mine maze --goal answer --variant exhaustive --side 2..8 --seed 3 "
                             "--density 1 --threads 16 --seconds 9999 -o best")
        stat = Path(f"/proc/{process.pid}/stat")
        self.wait_until(lambda: int(stat.read_text().split()[13]) > 100)  # Ticks of CPU time.
        self.interrupt(process)
        self.assertGreaterEqual(int(self.out("solve maze best")), 3)

    def test_a_suite_is_strict_checksummed_and_misses_no_mistake(self):
        for puzzle in ("bricks", "maze"):
            self.out(f"suite {puzzle} --seed 2 -o {puzzle}")
            self.call(["sha256sum", "-c", "SHA256SUMS"], cwd=puzzle)
            inputs = sorted(Path(puzzle).glob("*.in"))
            self.assertLessEqual(len(inputs), 60)
            self.assertIn("mistakes missed: 0 of", self.out(f"inspect {puzzle} --strict", *inputs))
            for path in inputs:
                expected = path.with_suffix(".ans").read_text()
                self.assertEqual(self.out(f"solve {puzzle}", path), expected)

    def test_inspect_names_what_a_weak_file_misses(self):
        text = self.out("inspect bricks", stdin="2\n1 2 2\n0 0\n1 2\n1 2 2\n0 0\n2 1\n")
        self.assertIn("instance 2 repeats instance 1", text)
        self.assertIn("no-gravity", text)
        self.out("inspect bricks --strict", stdin="1 2 2\n0 0\n1 2\n", status=1)

    def test_a_users_recipes_are_made_and_verified(self):
        recipe = {"name": "own", "puzzle": "maze", "count": 5, "side": 4, "seed": 3}

        def make(status):
            Path("r.json").write_text(json.dumps({"format": 1, "datasets": [recipe]}))
            return self.out("datasets --recipes r.json -o data", status=status)

        recipe["sha256"] = re.findall("[0-9a-f]{64}", make(0))[0]
        self.assertTrue(make(0).startswith("verified"))
        recipe["seed"] = 4
        self.assertIn("MISMATCH", make(1))
        self.assertEqual(Path("data/own.txt").read_text(),
                         self.out("generate maze --count 5 --side 4 --seed 3"))


unittest.main()
