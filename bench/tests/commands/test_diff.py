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

    def test_builds_survive_a_hangup_under_nohup(self):
        script("new", 'kill -HUP $$; exec ./old "$@"')
        self.assertIn("same", self.call(["nohup", *command(PAIR + " --metric work")]).stdout)

    def test_two_builds_get_a_verdict_on_time(self):
        plant("new", 50)
        for line, verdict, status in ((PAIR, "slower", 1),
                                      (PAIR.replace("old new", "new old"), "faster", 0)):
            result = json.loads(self.out(line + " --seconds 20 --format json", status=status))
            self.assertEqual(result["benchmarks"][0]["verdict"], verdict)

    def test_a_crash_is_called_a_crash(self):
        plant("new", "crash")
        script("dead", "kill -KILL $$")
        for build, cause in (("new", "crashed (Killed)"), ("dead", "crashed at its start")):
            result = self.call(command(PAIR.replace("new", build)), status=1)
            self.assertIn("The new one fails: crash", result.stdout)
            self.assertIn(cause, result.stderr)
            self.assertNotIn("wrong", result.stdout.lower())
        self.refused("crashed at its start", PAIR.replace("old", "dead"))

    def test_the_work_of_one_build_is_the_same_however_it_was_sliced(self):
        for name, seconds in (("old.json", 0.2), ("new.json", 1)):
            self.out("compare maze --dataset maze-random --variant fast",
                     "--seconds", seconds, "-o", name)
        line = "diff old.json new.json --metric work --threshold 0 --strict --format json"
        self.assertEqual(json.loads(self.out(line))["benchmarks"][0]["work_ratio"], 1)

    def test_strict_fails_where_a_benchmark_has_vanished(self):
        self.out(BENCH + " -o old.json")
        self.out(BENCH + " --split instances -o new.json")
        line = "diff old.json new.json --threshold 1000000"
        self.assertRegex(self.out(line).splitlines()[-1], "No verdict on .*1 only in the old")
        self.assertIn("fast/search", self.call(command(line, "--strict"), status=1).stderr)
        self.out("diff new.json old.json --threshold 1000000 --strict")

    def test_builds_take_turns_on_several_threads(self):
        plant("new", 1)
        text = self.out(PAIR + " --threads 1,2 --seconds 0.2 --threshold 1000000")
        self.assertRegex(text, r"mine/auto/threads:2 .*%")
        self.assertIn("Geometric mean", text)

    def test_a_wrong_answer_fails_only_the_new_build(self):
        plant("new", "wrong")
        self.assertIn("disagrees on instance", self.call(command(PAIR), status=1).stderr)
        self.refused("failed in the old one: wrong answer", PAIR.replace("old new", "new old"))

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
            self.assertIn("of 2 benchmarks", self.out(f"diff {sides} --threads 1").lower())
        self.refused("missing: 2/2", "diff parts/1.json parts")

    def test_the_manuals_gate_works_in_a_detached_shallow_clone(self):
        [gate] = re.findall(r"```sh\n(#!.*?)```", (SOURCE / "docs/regressions.md").read_text(),
                            re.DOTALL)
        script("origin/gate", gate.split("\n", 1)[1])
        # The test's run.sh stands in for a build by planting a cost.
        script("origin/run.sh", 'echo a build log && cd "${0%/*}" && mkdir -p build && '
                                "cp program build/puzzlebench")

        def git(folder, line):
            self.call(["git", "-C", folder, "-c", "user.name=test",
                       "-c", "user.email=test@example.org", *line.split()])

        def commit(branch, planted):
            plant("origin/program", planted)
            for line in (f"checkout -B {branch}", "add .", "commit --allow-empty -m change"):
                git("origin", line)

        def run_gate(clone, branch, status):
            git(".", f"init {clone}")
            for line in (f"remote add origin {Path('origin').resolve().as_uri()}",
                         f"fetch --depth=1 origin {branch}", "checkout --detach FETCH_HEAD"):
                git(clone, line)
            flags = "--puzzle bricks --dataset ../boards --variant mine --metric work " \
                    "--format markdown"
            comment = self.call(["./gate", *flags.split()], status=status, cwd=clone).stdout
            self.assertRegex(comment, "^(There is a|No) growth in work")

        git("origin", "init")
        commit("main", 1)
        commit("harmless", 1)
        run_gate("good-request", "harmless", 0)
        commit("slower", 2)
        run_gate("bad-request", "slower", 1)
        git("origin", "checkout main")
        commit("main", 2)
        run_gate("bad-push", "main", 1)


unittest.main()
