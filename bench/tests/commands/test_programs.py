"""Users' programs in bench, compare and mine."""

import csv
import os
import shlex
import sys
import unittest
from pathlib import Path

from harness import BRICKS_SUBMISSION, BUILD, PROGRAM, QUICKLY, CommandTest, load

CORES = len(os.sched_getaffinity(0))
RIGHT = shlex.quote(BRICKS_SUBMISSION)
ALONE = f"bricks --dataset few --variant none {QUICKLY} -o run.json"

# It notes how it was started, and then runs the shell's code that follows its number of threads.
SPY = 'echo "$1 $OMP_NUM_THREADS $(env -u OMP_NUM_THREADS nproc)" >> starts; eval "$2"\n'

# Prints the right answers only if it was built with OpenMP, with its header and with -DFLAG.
OPENMP = f"""#include <unistd.h>
#include "lib/outer.h"
int main() {{
#if defined(_OPENMP) && defined(FLAG)
  return idle() + execl("{BRICKS_SUBMISSION}", "", nullptr);
#endif
}}
"""
INNER = "inline int idle() {\n#pragma omp parallel\n  {}\n  return 0;\n}\n"


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


class ProgramTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.out("generate bricks --count 60 --shots 2 --bombs 0.3 --power 3 -o few")
        write("spy.sh", SPY)

    def spy(self, code=RIGHT):
        return "spy=sh spy.sh {threads} " + shlex.quote(code)

    def starts(self):
        return {tuple(map(int, line.split())) for line in Path("starts").read_text().splitlines()}

    def rows(self, flags=""):
        return list(csv.DictReader(self.out(f"report run.json --format csv {flags}").splitlines()))


class Scaling(ProgramTest):
    def test_a_program_is_told_its_threads_and_held_to_as_many_cores(self):
        self.out(f"bench {ALONE} --threads 2,3 --program", self.spy())
        self.assertEqual(self.starts(), {(n, n, min(n, CORES)) for n in (1, 2, 3)})
        rows = self.rows()
        self.assertEqual([(row["schedule"], row["threads"]) for row in rows],
                         [("serial", "1"), ("program", "2"), ("program", "3")])
        for column in ("speedup", "efficiency", "serial_fraction", "cpu_seconds", "peak_bytes",
                       "machine_speedup"):
            self.assertTrue(rows[1][column], column)
        self.out("report run.json --charts charts")
        self.assertIn("spy", Path("charts/bricks-few-threads.svg").read_text())

    def test_compare_holds_a_program_to_one_core(self):
        self.out(f"compare {ALONE} --program", self.spy(),
                 env=os.environ | {"OMP_NUM_THREADS": "9"})
        self.assertEqual(self.starts(), {(1, 1, 1)})

    def test_answers_are_checked_at_every_thread_count(self):
        racy = f'test "$1" = 3 && exec {RIGHT} no-upward; {RIGHT}'
        text = self.out(f"bench {ALONE} --threads 2,3 --program", self.spy(racy), status=1)
        self.assertIn("suggests a race", text)
        self.assertIn("spy on 3 threads: wrong answer on few", text)
        self.assertEqual([row["status"] == "ok" for row in self.rows()], [True, True, False])

    def test_a_deadlock_in_a_late_round_ends(self):
        late = f'test "$(grep -c ^2 starts)$1" = 32 && exec sleep 600; {RIGHT}'
        self.out("generate bricks --count 1 --shots 1 -o few")
        self.out(f"bench {ALONE.replace(QUICKLY, '--repetitions 5')} --threads 2 --time-limit 1",
                 "--program", self.spy("sleep 0.02; " + late))
        self.assertIn("out of time", self.rows()[-1]["status"])
        self.assertIn("suggests a deadlock", self.out("report run.json"))

    def test_a_slow_program_still_gets_a_file_that_can_fill_its_threads(self):
        self.out("bench bricks --dataset few --variant none --threads 2 --seconds 0.1 -o run.json",
                 "--program", self.spy(f"sleep 0.05; {RIGHT}"))
        self.assertGreaterEqual(int(self.rows()[-1]["instances"]), 8)

    def test_files_have_the_judges_size_unless_another_is_asked_for(self):
        counting = f'tee last | head -1 >> sizes; {RIGHT} < last'
        self.out("generate bricks --count 110 --shots 1 --width 3 --height 3 -o few")
        for flags, launches, largest in (("", 3, 50), ("--cases-per-file 110", 1, 110)):
            self.out(f"compare {ALONE} {flags} --program", self.spy(counting))
            self.assertEqual(load("run.json")["benchmarks"][0]["launches"], launches)
            self.assertEqual(max(map(int, Path("sizes").read_text().split())), largest)

    def test_flags_that_a_program_cannot_heed_are_refused(self):
        program = ["--program", f"right={RIGHT}"]
        self.refused("needs its puzzle", "bench", *program)
        self.refused("--weak does not apply", "bench bricks --weak", *program)
        for flags in ("--grain 4", "--split search", "--trace trace.json"):
            self.refused("only to variants", f"bench bricks --variant none {flags}", *program)
        self.refused("C and C++ source", "compare bricks --compile-flags -O3", *program)
        self.refused("C and C++ source", "judge bricks --compile-flags -O3 -- true")
        self.refused("applies to programs", "compare bricks --cases-per-file 5")
        self.refused("nothing to compare", "bench bricks --variant none")
        self.refused("use bench --threads", "compare bricks --threads 2", *program)


class Building(ProgramTest):
    def test_a_source_gets_openmp_its_headers_and_the_users_flags(self):
        write("src/main.cpp", OPENMP)
        write("src/lib/outer.h", '#include "inner.h"\n')
        write("src/lib/inner.h", INNER)
        write("config/flag.h", "#define FLAG\n")
        flags = ["--compile-flags", "-include config/flag.h"]
        line = f"compare {ALONE} --program mine=src/main.cpp"
        self.out(line, *flags)
        self.assertGreater(float(self.rows()[0]["startup_seconds"]), 0)
        self.refused("also an input", line.replace("run.json", "src/lib/inner.h"))
        remarks = self.out("judge bricks src/main.cpp --dataset few --time-limit 60", *flags)
        self.assertRegex(remarks, r"(?s)includes 'outer.h'.*built with OpenMP")
        self.assertIn("malformed output", self.out(line, status=1))

    def test_a_linkers_error_shows_the_missing_symbol(self):
        write("a.cpp", "consteval int one() { return 1; }\nint absent(int);\n"
                       "int main() { return absent(one()); }\n")
        text = self.out(f"compare {ALONE} --program mine=a.cpp", status=1)
        self.assertRegex(text, r"undefined reference to\s+.absent\(int\)")

    def test_a_script_may_import_the_module_beside_it(self):
        write("src/main.py", "import helper\nhelper.main()\n")
        write("src/helper.py", f"import os\ndef main(): os.execv({BRICKS_SUBMISSION!r}, ['x'])\n")
        self.out(f"compare {ALONE} --program mine=src/main.py")
        self.assertCountEqual(os.listdir("src"), ["helper.py", "main.py"])

    def test_start_up_is_shown_where_the_language_is_known_and_never_subtracted(self):
        write("main.py", f"import os\nos.execv({BRICKS_SUBMISSION!r}, ['x'])\n")
        self.out(f"compare {ALONE} --program", f"script={sys.executable} main.py",
                 "--program", f"binary={RIGHT}")
        script, binary = self.rows()
        self.assertEqual([bool(row["startup_seconds"]) for row in (script, binary)], [True, False])
        fastest = max(float(row["items_per_second"]) for row in (script, binary))
        self.assertAlmostEqual(
            float(script["vs_fastest"]) * float(script["items_per_second"]) / fastest, 1, places=5)


class Baseline(ProgramTest):
    def test_ratios_are_taken_to_any_solver(self):
        for command, baseline in (("compare", "old"), ("compare", "fast"), ("bench", "old")):
            text = self.out(f"{command} bricks --dataset few --variant fast {QUICKLY} -o run.json",
                            "--baseline", baseline, "--program", f"old={RIGHT}")
            self.assertIn("vs " + baseline, text)
            rows = {row["variant"]: row for row in self.rows() if row["schedule"] == "serial"}
            for row in rows.values():
                speed = float(row["items_per_second"]) / float(rows[baseline]["items_per_second"])
                self.assertAlmostEqual(float(row["vs_reference"]) / speed, 1, places=5)

    def test_a_sweep_and_each_number_of_cores_have_them_too(self):
        programs = ["--program", f"old={RIGHT}", "--program", f"new={RIGHT}", "--baseline", "old"]
        text = self.out(f"bench {ALONE} --threads 2", *programs)
        self.assertRegex(text, r"speed vs old\n +1 .* MB +[\d.]+x.*\n +2 .* MB +[\d.]+x")
        line = f"compare bricks --variant none --width 3 --height 3 --sweep shots=1,2 {QUICKLY}"
        self.assertRegex(self.out(line, *programs),
                         r"Speed against old.*\n +shots +new\n +1 +[\d.]+x")

    def test_it_must_be_among_the_solvers(self):
        self.refused("choose from: fast", "compare bricks --variant fast --baseline pruned")


class EveryInstance(ProgramTest):
    LINE = f"compare bricks --variant pruned,fast --every-instance {QUICKLY} -o run.json"

    def shown_case(self, text):
        [line] = [line for line in text.splitlines() if "--show" in line]
        path = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"
        return self.call(["bash", "-o", "pipefail", "-c", line], env={"PATH": path}).stdout

    def test_every_solver_times_every_instance_and_the_export_describes_it(self):
        Path("few").write_text("2\n1 3 2\n0 2 0\n1 3 1\n2 2 2\n0 0\n1 0\n")
        self.out(f"{self.LINE} --dataset few --program", f"right={RIGHT}")
        columns = "variant case answer shots width height bricks bombs".split()
        self.assertEqual([" ".join(row[key] for key in columns)
                          for row in self.rows("--per-instance")],
                         [f"{solver} {case}" for solver in ("pruned", "fast", "right")
                          for case in ("1 0 1 3 2 4 2", "2 0 2 2 2 1 0")])
        Path("maze").write_text("1 1\n0 0\n0 1\n0 1\n")
        self.out(f"compare maze --dataset maze --variant fast {QUICKLY} -o run.json")
        [row] = self.rows("--per-instance")
        self.assertEqual((row["side"], row["open"]), ("2", "4"))

    def test_the_command_that_is_printed_shows_the_slowest_instance(self):
        os.rename("few", "it's few")
        for data in (["--dataset", "it's few"], ["--dataset", "bricks-judge"],
                     ["--width", "4", "--seed", "9", "--sweep", "shots=1,2"]):
            shown = self.shown_case(self.out(self.LINE, *data))
            slowest = max((row for row in self.rows("--per-instance") if row["variant"] == "fast"),
                          key=lambda row: float(row["seconds"]))
            self.assertRegex(shown, rf"^#{slowest['case']} {slowest['answer']}\b")

    def test_a_timeout_is_listed_and_the_other_instances_are_kept(self):
        self.out("generate bricks --count 3 --shots 1 --width 4 --height 4 -o easy")
        self.out("generate bricks --family sparse --shots 12 -o deep")
        boards = [Path(name).read_text().split("\n", 1)[1] for name in ("easy", "deep")]
        Path("both").write_text("4\n" + "".join(boards))
        self.out("compare bricks --dataset both --variant reference --every-instance"
                 " --time-limit 0.5 -o run.json")
        self.assertEqual([row["status"] for row in self.rows("--per-instance")],
                         ["ok", "ok", "ok", "time limit"])

    def test_it_resumes_where_it_was_interrupted(self):
        line = f"{self.LINE} --dataset few --program"
        slow = self.spy(f"sleep 0.05; {RIGHT}")
        process = self.start(line, slow)
        self.wait_until(lambda: os.path.exists("run.json") and
                        any("cases" in entry for entry in load("run.json")["benchmarks"]))
        self.interrupt(process)
        self.assertLess(len(self.rows("--per-instance")), 180)
        self.out(line, slow, "--resume")
        cases = [(row["variant"], row["case"]) for row in self.rows("--per-instance")]
        self.assertEqual((len(cases), len(set(cases))), (180, 180))

    def test_its_limit_is_stated(self):
        self.refused("up to 100,000", "compare bricks --every-instance --dataset bricks-mixed"
                                      " bricks-chain")

    def test_a_folder_of_tests_gets_one_table(self):
        os.mkdir("tests")
        for name in "abcde":
            self.out(f"generate bricks --count 7 --shots 2 -o tests/{name}.in")
        text = self.out(f"compare bricks --dataset tests --variant fast {QUICKLY} -o run.json",
                        "--program", f"right={RIGHT}")
        self.assertRegex(text, r"Time for each test\n +test +instances +fast +right\n"
                               r"( +[a-e] +7( +[\d.]+ \w+){2}\n){5} +slowest time")
        self.assertRegex(text, r"^\* Over 5 tests, fast ")
        self.assertNotIn("marks a sum", text)
        self.assertEqual(self.out("report run.json --format html").count(">rank<"), 1)

        text = self.out(f"compare bricks --dataset tests --variant none {QUICKLY}",
                        "--cases-per-file", 4, "--program", f"right={RIGHT}")
        self.assertRegex(text, r"(?s)\n +a +7 +[\d.]+ \w+\*\n.*\* marks a sum")


class Mining(ProgramTest):
    LINE = "mine bricks --goal time --shots 1 --width 3 --height 3 --steps 40 -o found"

    def test_it_finds_what_is_slow_for_that_program(self):
        burn = "i=0; while [ $i -lt 20000 ]; do i=$((i + 1)); done"
        slow_on_full = f'cat > in$$; tail -3 in$$ | grep -q 0 || {{ {burn}; }}; {RIGHT} < in$$'
        self.out(self.LINE + " --fill 0.7..1 --program", self.spy(slow_on_full))
        self.assertNotIn("0", Path("found").read_text())
        self.assertEqual(self.starts(), {(1, 1, 1)})

    def test_a_wrong_answer_ends_it_with_that_instance(self):
        wrong = f"wrong={RIGHT} no-upward"
        self.out("mine bricks --goal time --shots 2 --bombs 0.3 --steps 2000 -o found --program",
                 wrong, status=1)
        self.assertNotEqual(
            self.call([BRICKS_SUBMISSION, "no-upward"], stdin=Path("found").read_text()).stdout,
            self.out("solve bricks found"))

    def test_a_timeout_is_the_slowest_instance(self):
        self.out(self.LINE + " --time-limit 0.2 --program", "stuck=sleep 600")
        self.assertRegex(self.out("solve bricks found"), r"^#1 \d+\n$")

    def test_a_ratio_of_times_may_be_against_a_variant_or_a_program(self):
        programs = ["--program", f"one={RIGHT}", "--program", f"two={RIGHT}"]
        self.out(self.LINE.replace("3", "9") + " --count 30 --against two", *programs)
        self.assertGreater(len(self.out("solve bricks found").splitlines()), 24)
        self.refused("solved by both", self.LINE + " --time-limit 0.05 --against stuck",
                     "--program", "stuck=sleep 600")
        self.out(self.LINE + " --against fast", *programs[:2])
        self.refused("only one solver is mined", self.LINE, *programs)
        self.refused("is the solver that is mined", self.LINE + " --against fast")
        self.refused("choose from", self.LINE + " --against nobody")
        self.refused("goes with --goal time", "mine bricks --goal work", *programs[:2])
        self.refused("goes with --goal work or time", "mine bricks --goal answer --against pruned")

    def test_a_ratio_of_work_finds_where_pruning_gains_most(self):
        line = "mine bricks --goal work --shots 2 --width 4 --height 4 --steps 2000 --variant "
        self.out(line + "reference --against pruned -o found")
        self.assertEqual(self.out("solve bricks found"), "#1 0\n")

    def test_a_variant_that_counts_no_work_has_none_to_mine(self):
        for solvers in ("--variant mine", "--variant pruned --against mine"):
            line = f"mine bricks --goal work --steps 1 {solvers}"
            result = self.call([BUILD / "planted", *line.split()], status=2,
                               env={"PLANTED": "uncounted"})
            self.assertIn("'mine' counts no work", result.stderr)


unittest.main()
