"""Source files as people write them, in each language. Each solves boards that have only 1s."""

import csv
import json
import os
import shutil
import sys
import unittest
from pathlib import Path

from harness import PROGRAM, CommandTest, command

C = r"""#include <stdio.h>
int main(void) {
  // freopen("old.txt", "r", stdin); 입력
  freopen("input.txt", "r", stdin);
  int cases, shots, width, height, cell;
  scanf("%d", &cases);
  for (int number = 1; number <= cases; ++number) {
    int left = 0;
    scanf("%d %d %d", &shots, &width, &height);
    for (int at = 0; at < width * height; ++at) scanf("%d", &cell), left += cell;
    printf("#%d %d\n", number, left - shots);
  }
}
"""

DEEP = """#include <cstdio>
int main() {
  volatile char board[2 << 20];
  for (int at = sizeof board - 1; at >= 0; at -= 1024) board[at] = 1;
  std::printf("#1 2\\n#2 1\\n");
}
"""

JAVA = r"""package swea.d5;
import java.io.*;
import java.util.*;
/* public class Old { 예전 풀이 } */
class Board { static int[] last; }
public class 벽돌깨기 {
  public static void main(String[] arguments) throws Exception {
    System.setIn(new FileInputStream("C:\\Users\\me\\res\\input.txt"));
    for (int copy = 0; copy < 4000; ++copy) Board.last = new int[25000];
    Scanner in = new Scanner(System.in);
    for (int cases = in.nextInt(), number = 1; number <= cases; ++number) {
      int left = -in.nextInt();
      for (int at = in.nextInt() * in.nextInt(); at > 0; --at) left += in.nextInt();
      System.out.println("#" + number + " " + left);
    }
  }
}
"""

PYTHON = """# -*- coding: euc-kr -*-
import random, sys; sys.stdin = open("res/sample_input.txt", encoding="utf-8")  # 벽돌
for number in range(1, int(input()) + 1):
    shots, width, height = map(int, input().split())
    print(f"#{number}", sum(input().count("1") for _ in range(height)) - shots)
"""

JAVASCRIPT = """const path = process.platform === 'linux' ? '/dev/stdin' : 'input.txt';
const numbers = require('fs').readFileSync(path, 'utf8').trim().split(/\\s+/).map(Number);
for (let cases = numbers.shift(), number = 1; number <= cases; ++number) {
  const [shots, width, height] = numbers.splice(0, 3);
  console.log(`#${number} ${numbers.splice(0, width * height).reduce((a, b) => a + b) - shots}`);
}
"""


class SourceTest(CommandTest):
    def setUp(self):
        super().setUp()
        Path("closed").write_text("0" * 125)
        Path("boards").write_text("2\n1 2 2\n1 0\n1 1\n2 3 2\n0 0 0\n1 1 1\n")
        os.mkdir("scratch")
        self.environment = {**os.environ, "TMPDIR": os.path.abspath("scratch")}

    def judge(self, name, text, flags="--time-limit 60", status=0):
        Path(name).write_bytes(text.encode("cp949"))
        before = sorted(os.listdir())
        line = f"judge bricks --dataset boards {flags} --format jsonl"
        result = json.loads(self.out(line, name, status=status, env=self.environment))
        self.assertEqual((sorted(os.listdir()), os.listdir("scratch")), (before, []))
        return result

    def needs(self, program):
        if not shutil.which(program) and not os.environ.get("CI"):
            self.skipTest(f"{program} is not installed")


class Languages(SourceTest):
    def test_c_that_opens_its_input(self):
        (remark,) = self.judge("내 풀이.c", C)["remarks"]
        self.assertIn("Line 4 opens 'input.txt'", remark)

    def test_cpp_that_overflows_the_judges_stack(self):
        result = self.judge("deep.cpp", DEEP, "--shrink-seconds 0 --time-limit 60", status=1)
        self.assertEqual(result["verdict"], "crash")
        self.assertIn("overflows its stack of 1 MB", result["remarks"][0])
        self.judge("deep.cpp", DEEP, "--stack-limit 8 --time-limit 60")

    def test_java_with_a_package_another_name_and_much_garbage(self):
        self.needs("javac")
        result = self.judge("swea 5656.java", JAVA)
        self.assertEqual((result["language"], result["memory_limit_megabytes"]), ("java", 256))
        self.assertIn("package line", result["remarks"][-1])
        self.assertNotIn("newer", str(result["remarks"]))

    def test_python_that_is_named_after_a_module(self):
        result = self.judge("random.py", PYTHON, "--threads 1 --language python")
        self.assertEqual((result["language"], result["time_limit_seconds"]), ("python", 15))

    def test_python_for_bricks_is_pypy_or_else_names_its_package(self):
        self.needs("pypy3")
        text = PYTHON + "assert sys.implementation.name == 'pypy'\n"
        self.assertEqual(self.judge("a.py", text)["language"], "pypy")
        os.mkdir("bin")
        os.symlink(sys.executable, "bin/python3")
        self.environment["PATH"] = os.path.abspath("bin")
        self.assertIn("package pypy3", self.judge("a.py", PYTHON)["remarks"][0])

    def test_python_for_the_maze_gets_pypy_when_it_is_too_slow(self):
        self.needs("pypy3")
        slow = "import sys, time\nif sys.implementation.name != 'pypy': time.sleep(600)\n"
        line = "judge maze a.py --dataset closed --format jsonl"
        for text, flags, status, language, remark in (
                (slow + "print(-1)", "--time-limit 1.5", 0, "pypy", "Submit it as PyPy3"),
                (slow + "import absent", "--time-limit 0.7", 1, "python", "fails under it"),
                (slow + "print(-1)", "--time-limit 0.1 --language python", 1, "python",
                 "--language pypy")):
            Path("a.py").write_text(text)
            result = json.loads(self.out(f"{line} {flags}", status=status))
            self.assertEqual(result["language"], language)
            self.assertIn(remark, str(result["remarks"]))

    def test_the_sanitizers_show_the_line(self):
        for fault, problem in (("int rows[2] = {}; left += rows[height];", "index 2 out of bounds"),
                               ("left += std::vector<int>(2)[height];", "standard container"),
                               ("left += (new int[2])[height];", "heap-buffer-overflow")):
            text = "#include <vector>\n" + C.replace("    printf(", f"{fault} left |= 64; printf(")
            result = self.judge("a.cpp", text, "--shrink-seconds 0 --time-limit 60", status=1)
            self.assertEqual((result["sanitizer"]["file"], result["sanitizer"]["line"]),
                             ("a.cpp", 12))
            self.assertIn(problem, result["sanitizer"]["problem"])
        wrong = C.replace("- shots", "| 64")
        self.assertIsNone(self.judge("a.c", wrong, "--shrink-seconds 0", status=1)["sanitizer"])

    def test_what_the_judges_compiler_would_refuse_gets_a_remark(self):
        for name, start, remark in (
                ("a.cpp", "#include <optional>\nstd::optional<int> unused;\n", "newer than C++14"),
                ("a.cpp", "inline int unused;\n", "only a warning"),
                ("a.cpp", '#include "pch.h"\n#include <stdafx.h>\n', "Visual Studio's 'pch.h'"),
                ("a.c", "#include <vector>\nstd::vector<int> unused;\n", "Submit it as C++")):
            self.assertIn(remark, str(self.judge(name, start + C)["remarks"]))
        self.assertNotIn("newer", str(self.judge("a.cpp", C)["remarks"]))

    def test_java_that_is_too_new_or_has_another_class(self):
        self.needs("javac")
        remarks = str(self.judge("a.java", JAVA.replace("Scanner in =", "var in ="))["remarks"])
        self.assertRegex(remarks, "newer than Java 8.*runs only 'Solution'")

    def test_the_maze_has_the_macros_of_its_judge(self):
        self.needs("javac")
        Path("a.c").write_text('#if BOJ && ONLINE_JUDGE\nint main() { puts("-1"); }\n#endif\n')
        Path("a.java").write_text("""class Main { public static void main(String[] arguments) {
            System.out.println(-Integer.getInteger("ONLINE_JUDGE") * Integer.getInteger("BOJ"));
        }}""")
        for name in ("a.c", "a.java"):
            text = self.out(f"judge maze {name} --dataset closed --time-limit 60")
            self.assertNotIn("Take note", text)

    def test_a_file_that_is_opened_only_elsewhere_gets_no_remark(self):
        self.needs("node")
        text = "const local = __dirname + '/test.txt';\n"
        text += JAVASCRIPT.replace("'input.txt'", "local")
        self.assertEqual(self.judge("a.js", text)["remarks"], [])
        always = self.judge("a.js", text.replace("'linux'", "'darwin'"))
        self.assertIn("Line 1 opens", always["remarks"][0])

    def test_a_guard_that_the_judge_may_not_heed_gets_its_own_remark(self):
        line = '  freopen("input.txt", "r", stdin);\n'
        guarded = C.replace(line, f"#ifndef ONLINE_JUDGE\n{line}#endif\n")
        (remark,) = self.judge("a.c", guarded)["remarks"]
        self.assertIn("not known to define it", remark)

    def test_a_traceback_names_the_users_file_and_the_replay_fails_again(self):
        result = self.judge("mine.py", "1 / 0", "--shrink-seconds 0 --language python", status=1)
        self.assertIn('File "mine.py", line 1', result["stderr"])
        self.assertRegex(self.call(["sh", "-c", result["replay"]], status=1).stdout, "^Crash")

    def with_compiler(self, name, script):
        os.mkdir("bin")
        Path("bin", name).write_text("#!/bin/sh\n" + script)
        Path("bin", name).chmod(0o755)
        return os.environ | {"PATH": f"{os.path.abspath('bin')}:{os.environ['PATH']}"}

    def test_an_old_kotlin_is_named_as_the_likely_cause(self):
        old = self.with_compiler("kotlinc", 'test $1 = -version && echo "info: kotlinc-jvm 1.3"'
                                            ' || { echo "error: unresolved reference"; exit 1; }')
        Path("a.kt").write_text("fun main() { readln() }")
        self.assertRegex(self.out("judge maze a.kt --dataset closed", status=1, env=old),
                         r"(?s)version 1\.3.*conda-forge")

    def test_a_compiler_that_cannot_run_is_no_compile_error(self):
        broken = self.with_compiler("kotlinc", "exec /no/such/kotlinc")
        Path("a.kt").write_text("fun main() {}")
        self.refused("activate its environment", "judge maze a.kt --dataset closed", env=broken)

    def test_a_full_disk_is_no_compile_error(self):
        full = self.with_compiler("gcc", "echo 'cc1: No space left on device'; exit 1")
        os.mkdir("class")
        Path("class/a.c").write_text(C)
        for line in ("judge bricks class/a.c --dataset boards", "compare bricks --programs class"):
            self.refused("set TMPDIR", line, env=full)

    def test_javascript_that_is_ready_for_the_judge(self):
        self.needs("node")
        self.assertEqual(self.judge("a.js", JAVASCRIPT)["remarks"], [])

    def test_a_compile_error_names_the_users_file(self):
        result = self.judge("내 풀이.c", C.replace("int left = 0;", ""), status=1)
        self.assertEqual(result["verdict"], "compile error")
        self.assertIn("내 풀이.c:10:", result["stderr"])

    def test_a_missing_compiler_names_its_package(self):
        Path("a.kt").write_text("fun main() {}")
        self.refused("package kotlin", "judge maze a.kt --dataset closed",
                     env={**os.environ, "PATH": os.getcwd()})

    def test_a_command_shows_its_language(self):
        for program, limits in (("echo -1 # java", [5, 1040]), ("echo -1 # python3.11", [8, 1056]),
                                ("echo -1", [2, 512])):
            line = "judge maze --dataset closed --format jsonl -- sh -c"
            result = json.loads(self.out(line, program))
            shown = [result["time_limit_seconds"], result["memory_limit_megabytes"]]
            self.assertEqual(shown, limits)


class AClass(SourceTest):
    """judge_sources_test.cpp covers which files make up each student's program."""

    def test_only_those_that_pass_the_suite_are_ranked(self):
        solve = f'execl("{PROGRAM}", "", "solve", "maze", "--threads=1", nullptr)'
        files = {
            "Kim Minsu_17_/src/main.cpp": '#include "solve.h"\nint main() { return solve(); }\n',
            "Kim Minsu_17_/include/solve.h": "int solve();\n",
            "Kim Minsu_17_/src/solve.cpp":
                f"#include <unistd.h>\nint solve() {{ return {solve}; }}\n",
            "lee/main.py": "import solution\nsolution.main()\n",
            "lee/solution.py": "from lib.answer import ANSWER\ndef main(): print(ANSWER)\n",
            "lee/lib/answer.py": "ANSWER = -1\n",
            "han/main.c": 'double two(double);\nint main(int n) { printf("%.0f", -two(n)); }\n',
            "han/util.c": "#include <math.h>\ndouble two(double x) { return pow(x, x); }\n",
            "choi/report.pdf": "",
            "broken.py": "print(\n",
            "notes.txt": "Due on Friday.\n",
        }
        for name, text in files.items():
            Path("class", name).parent.mkdir(parents=True, exist_ok=True)
            Path("class", name).write_text(text)
        line = "compare maze --programs class --variant none --dataset closed --seconds 1 -o run"
        result = self.call(command(line), status=1)
        for failure in ("broken: compile error: ", "lee: wrong answer: expected"):
            self.assertIn(failure, result.stdout)
            self.assertNotIn(failure.split(": ")[1], result.stderr)
        rows = list(csv.DictReader(self.out("report run --format csv").splitlines()))
        self.assertEqual({row["variant"]: row["status"].split(":")[0] for row in rows}, {
            "Kim Minsu_17_": "ok", "lee": "wrong answer", "han": "wrong answer",
            "choi": "compile error", "broken": "compile error"})
        timed = [row["variant"] for row in rows if row["repetitions"] != "0" or row["rank"]]
        self.assertEqual(timed, ["Kim Minsu_17_"])
        self.refused("main.py", "compare maze --programs class -o class/lee/main.py")


unittest.main()
