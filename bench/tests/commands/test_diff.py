import json
import os
import re
import unittest
from pathlib import Path

from harness import BUILD, QUICKLY, SOURCE, CommandTest, command, load

PAIR = "diff old new --puzzle bricks --dataset boards --variant mine"
BENCH = f"bench bricks --dataset boards --variant fast --threads 2 {QUICKLY}"


def script(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(f"#!/bin/sh\n{text}\n")
    os.chmod(name, 0o755)


def plant(name, planted):
    script(name, f'PLANTED={planted} exec "{BUILD}/planted" "$@"')


class Diff(CommandTest):
    def setUp(self):
        super().setUp()
        self.out("generate bricks --count 40 --shots 2 --width 4 --height 4 -o boards")
        plant("old", 1)

    def test_two_builds_are_paired_with_the_exact_change_in_work(self):
        plant("new", 3)
        result = json.loads(self.out(PAIR + " --metric work --format json", status=1))
        [benchmark] = result["benchmarks"]
        self.assertEqual(benchmark["name"], "bricks/boards/mine/serial/threads:1")
        self.assertAlmostEqual(benchmark["work_ratio"], 3, places=3)
        self.assertEqual((benchmark["verdict"], result["paired"]), ("slower", True))
        self.assertIn("| same", self.out(PAIR.replace("new", "old") + " --metric work"
                                         " --format markdown"))

    def test_builds_take_turns_on_several_threads(self):
        plant("new", 1)
        text = self.out(PAIR + " --threads 1,2 --seconds 0.2 --threshold 1000000")
        self.assertRegex(text, r"mine/auto/threads:2 .*%")
        self.assertIn("Geometric mean", text)

    def test_a_wrong_answer_fails_only_the_new_build(self):
        plant("new", "wrong")
        self.assertIn("disagrees on instance", self.call(command(PAIR), status=1).stderr)
        self.refused("was wrong in the old one", PAIR.replace("old new", "new old"))

    def test_what_cannot_be_paired_is_refused(self):
        script("new", "echo unknown command >&2; exit 2")
        self.refused("1.1 or later", PAIR)
        self.refused("boards is not a build", "diff old boards")
        self.refused("no benchmark has 'none'", "diff old old --dataset maze-judge --variant none")
        self.refused("a file needs --puzzle", "diff old old --dataset boards")

    def test_run_files_fail_only_for_a_slowdown(self):
        self.out(BENCH + " -o old.json")
        run = load("old.json")
        for entries, factor in ((run, 1), (slow := json.loads(json.dumps(run)), 1e3)):
            for entry in entries["benchmarks"]:
                entry["real_time"] = 1e6 * factor
        Path("old.json").write_text(json.dumps(run))
        Path("new.json").write_text(json.dumps(slow))
        self.assertIn("SLOWER", self.out("diff old.json new.json", status=1))
        self.assertIn("No significant slowdown", self.out("diff new.json old.json"))
        self.assertIn("Of 1 benchmark:", self.out("diff new.json old.json --threads 1"))
        self.refused("--seconds is for two builds", "diff old.json new.json --seconds 1")

    def test_runs_with_nothing_in_common_are_an_error(self):
        self.out(BENCH + " -o old.json")
        self.out(BENCH.replace("fast", "pruned") + " -o new.json")
        self.refused("no benchmark was measured in both", "diff old.json new.json")

    def test_shards_are_taken_as_one_run(self):
        os.mkdir("parts")
        for shard in (1, 2):
            self.out(f"{BENCH} --dataset bricks-judge --shard {shard}/2 -o parts/{shard}.json")
        both = "parts/1.json parts/2.json"
        for sides in ("parts parts", f"{both} {both}"):
            self.assertIn("Of 2 benchmarks", self.out(f"diff {sides} --threads 1"))
        self.refused("missing: 2/2", "diff parts/1.json parts")

    def test_the_manuals_gate_passes_one_commit_and_fails_a_slower_one(self):
        [gate] = re.findall(r"```sh\n(#!.*?)```", (SOURCE / "docs/regressions.md").read_text(),
                            re.DOTALL)
        script("repository/gate", gate.split("\n", 1)[1])
        os.chdir("repository")
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
        self.call([*git, "init", "-b", "main"])
        Path(".gitignore").write_text("build\n")
        for branch, planted, status in (("main", 1, 0), ("slower", 2, 1)):
            # The test's run.sh stands in for a build by planting a cost.
            plant("program", planted)
            script("run.sh", 'cd "${0%/*}" && mkdir -p build && cp program build/puzzlebench')
            for words in (["checkout", "-B", branch], ["add", "."], ["commit", "-m", branch]):
                self.call([*git, *words])
            flags = "--puzzle bricks --dataset ../boards --variant mine --metric work"
            self.call(["./gate", *flags.split()], status=status)


unittest.main()
