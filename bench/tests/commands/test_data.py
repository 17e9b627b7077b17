"""The commands that make and describe data: generate, mine, suite, inspect and datasets."""

import json
import os
import re
import unittest
from collections import Counter
from pathlib import Path
from statistics import median_low

from harness import PROGRAM, SANITIZED, SOURCE, CommandTest, command, load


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
        self.refused("no answer can match 13", "generate maze --answer 13")
        self.refused("found no instance", "generate maze --answer 120 --time-limit 0.1")

    def test_a_family_refuses_what_it_cannot_make_and_warns_of_what_it_will_not_keep(self):
        self.refused("'walled'", "generate maze --family blocked --side 8 -o out")
        self.refused("one shot", "generate bricks --family greedy-trap --shots 1 -o out")
        self.assertEqual(os.listdir(), [])
        for line, flag in (("maze --density 0.5 --answer 18", "--density"),
                           ("bricks --power 1 --bombs 0.5", "--bombs")):
            self.assertIn(flag, self.call(command("generate " + line)).stderr)

    def test_mining_by_steps_is_the_same_on_any_threads(self):
        line = "mine maze --goal answer --steps 3000 --threads"
        alone = self.call(command(line, 1))
        self.assertEqual(self.out(line, 5), alone.stdout)
        answer = int(self.out("solve maze", stdin=alone.stdout))
        self.assertGreater(answer, 12)  # That is the shortest path through a maze of side 5.
        self.assertIn(f"greatest answer: {answer} after 3,000 steps", alone.stderr)

    def test_an_interrupted_search_writes_its_best(self):
        # Most of these mazes would keep `exhaustive` busy for hours.
        process = self.start("mine maze --goal answer --variant exhaustive --side 2..8 --seed 3 "
                             "--density 1 --threads 16 --seconds 9999 -o best")
        stat = Path(f"/proc/{process.pid}/stat")
        self.wait_until(lambda: int(stat.read_text().split()[13]) > 100)  # Ticks of CPU time.
        self.interrupt(process)
        self.assertGreaterEqual(int(self.out("solve maze best")), 3)

    @unittest.skipIf(SANITIZED, "it takes minutes; catalog_test.cpp writes a suite for few mutants")
    def test_a_suite_is_strict_checksummed_and_misses_no_mutant(self):
        # The command is the same for any puzzle, and generators/tests checks the tests of both.
        self.out("suite maze --seed 2 -o tests")
        self.call(["sha256sum", "-c", "SHA256SUMS"], cwd="tests")
        inputs = sorted(Path("tests").glob("*.in"))
        self.assertEqual(len(inputs), 60)
        text = self.out("inspect maze --strict --seconds 600", *inputs)
        self.assertIn("Mutants missed: 0 of", text)
        self.assertEqual(self.out("solve maze", *inputs),
                         "".join(path.with_suffix(".ans").read_text() for path in inputs))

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

    def test_a_folder_with_answers_stands_by_itself(self):
        self.out("datasets bricks-mixed maze-record --answers -o data")
        self.out("datasets maze-judge --answers -o data")
        checked = self.call(["sha256sum", "-c", "SHA256SUMS"], cwd="data").stdout
        self.assertEqual(checked.count("OK"), 6)
        entries = load("data/manifest.json")["datasets"]
        self.assertEqual([entry["grade"] for entry in entries], ["easy", "easy", "hard"])
        for entry in entries:
            text = Path("data", entry["answers_file"]).read_text()
            self.assertEqual(text, self.out("solve", entry["puzzle"], "data/" + entry["file"]))
            answers = [line.split()[-1] for line in text.splitlines()]
            self.assertEqual(entry["answers"]["counts"], Counter(answers))
            self.assertEqual(entry["answers"]["median"], median_low(map(int, answers)))
            self.assertLessEqual(entry["work"]["median"], entry["work"]["greatest"])
        again = {key: entries[0][key] for key in ("name", "puzzle", "count", "sha256")}
        again.update(entries[0]["recipe"])
        Path("r.json").write_text(json.dumps({"format": 1, "datasets": [again]}))
        self.assertIn("verified", self.out("datasets --recipes r.json"))

    def test_answers_replace_no_file_of_the_users(self):
        self.refused("--output", "datasets maze-judge --answers")
        for name, reason in (("SHA256SUMS", "no manifest"), ("manifest.json", "move it away")):
            Path(name).write_text("{}")
            self.refused(reason, "datasets maze-judge --answers -o .")
            self.assertEqual(Path(name).read_text(), "{}")

    def test_the_clusters_study_runs_under_gnu_parallel(self):
        generate = "--family planted --side 4 --count 25"
        study = dict(os.environ, HOME=os.getcwd(), PUZZLEBENCH=PROGRAM, PUZZLE="maze", SHARDS="2",
                     GENERATE=generate, BENCH="--dataset instances --variant fast --seconds 0.2")
        script = [SOURCE / "examples/slurm/parallel.sh", "my study"]
        self.call(script, env=study)
        self.assertEqual(Path("my study/answers.txt").read_text(),
                         self.out("solve maze", stdin=self.out("generate maze " + generate)))
        self.assertIn("part-0002", Path("my study/report.html").read_text())
        self.assertIn("another study", self.call(script, 2, env=dict(study, SHARDS="3")).stderr)


unittest.main()
