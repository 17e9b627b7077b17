import json
import os
import pty
import subprocess
import unittest
from pathlib import Path

from harness import CommandTest, command

BOARDS = "2\n1 3 2\n0 2 0\n1 1 1\n2 2 1\n1 1\n"


class Solve(CommandTest):
    def test_answers_are_in_the_judges_format_and_numbered_across_files(self):
        Path("a").write_text(BOARDS)
        self.assertEqual(self.out("solve bricks a -", stdin=BOARDS), "#1 2\n#2 0\n#3 2\n#4 0\n")
        self.assertEqual(self.out("solve maze", stdin="11111111\n" * 64 + "00\n" * 4), "21\n-1\n")

    def test_jsonl_has_a_solution_unless_there_is_none(self):
        lines = self.out("solve maze --format jsonl", stdin="11\n01\n00\n01\n" + "00\n" * 4)
        found, none = map(json.loads, lines.splitlines())
        self.assertEqual((found["answer"], len(found["path"])), (3, 4))
        self.assertEqual(none, {"case": 2, "answer": -1})

    def test_answers_keep_their_order_under_every_schedule(self):
        for puzzle in ("bricks", "maze"):
            self.out(f"generate {puzzle} --count 3000 -o in")
            alone = self.out(f"solve {puzzle} in --threads 1")
            self.assertEqual(alone.count("\n"), 3000)
            for split in ("auto", "instances", "search"):
                self.assertEqual(self.out(f"solve {puzzle} in --threads 5 --split {split}"), alone)

    def test_a_short_input_that_is_hard_gets_the_same_answers_once_threads_start(self):
        # Millions of blasts, far more than one thread gets through before the others start.
        hard = self.out("generate bricks --shots 13 --width 16 --height 16 --fill 1 --bombs 0.4 "
                        "--power 2 --count 3")
        Path("in").write_text(hard)
        alone = self.out("solve bricks in --threads 1")
        self.assertEqual(self.out("solve bricks in"), alone)
        self.assertEqual(self.out("solve bricks in --time-limit 100"), alone)
        reading, writing = os.pipe()
        os.write(writing, hard.encode())
        os.close(writing)
        with open(reading) as closed_pipe:
            solved = subprocess.run(command("solve bricks"), stdin=closed_pipe, capture_output=True)
        self.assertEqual(solved.stdout.decode(), alone)

    def test_an_unproven_value_is_never_printed(self):
        hard = self.out("generate bricks --family sparse --shots 16")
        line = "solve bricks --variant reference --time-limit 0.01"
        self.assertEqual(self.out(line, stdin=hard, status=1), "#1 unproven\n")
        jsonl = self.out(line + " --format jsonl", stdin=hard, status=1)
        self.assertIsNone(json.loads(jsonl)["answer"])

    def test_an_unproven_search_hands_over_its_best_solution_and_bound(self):
        hard = self.out("generate bricks --family sparse --shots 16")
        line = "solve bricks --variant reference --format jsonl --time-limit"
        for seconds in (0.05, 1, 20):  # On a loaded machine, a short search may find nothing.
            found = json.loads(self.out(line, seconds, stdin=hard, status=1))
            if found["best"] is not None:
                break
        answer = json.loads(self.out("solve bricks --format jsonl", stdin=hard))["answer"]
        self.assertLessEqual(found["lower_bound"], answer)
        self.assertLessEqual(answer, found["best"])
        self.assertEqual(len(found["best_solution"]["shots"]), 16)

    def test_the_outputs_of_shards_join_to_the_whole(self):
        for puzzle in ("bricks", "maze"):
            self.out(f"generate {puzzle} --count 2500 -o a")
            self.out(f"generate {puzzle} --count 2 -o b")
            untidy = self.out(f"generate {puzzle} --count 700").replace("\n", " \r\n")
            Path("c").write_bytes(untidy.encode())
            for files, count in (("a b c", 5), ("b", 3)):
                line = f"solve {puzzle} {files} --format jsonl --threads 1"
                parts = [self.out(f"{line} --shard {i + 1}/{count}") for i in range(count)]
                sizes = [part.count("\n") for part in parts]
                self.assertLessEqual(max(sizes) - min(sizes), 1)
                self.assertEqual("".join(parts), self.out(line))
        self.refused("needs a file", "solve maze --shard 1/2", stdin="11\n" * 4)

    def test_chosen_cases_keep_their_numbers(self):
        text = self.out("generate bricks --count 2500 --shots 1")
        Path("a").write_text(text)
        Path("b").write_bytes(text.replace("\n", " \r\n").encode())
        lines = self.out("solve bricks a b").splitlines(keepends=True)
        wanted = "".join(lines[case - 1] for case in (2, 1025, 2500, 2501, 4999))
        for files in ("a b", "- b"):
            line = f"solve bricks {files} --case 4999,2,2501,1025,2500,2"
            self.assertEqual(self.out(line, stdin=text), wanted)
        self.refused("no case 2501, as the input has 2,500", "solve bricks a --case 7,2501")
        self.refused("excludes", "solve bricks a --case 1 --shard 1/2")

    def test_a_data_set_may_be_named_unless_a_file_has_its_name(self):
        self.out("datasets bricks-judge -o sets")
        self.assertEqual(self.out("solve bricks bricks-judge"),
                         self.out("solve bricks sets/bricks-judge.txt"))
        Path("bricks-judge").write_text(BOARDS)
        self.assertEqual(self.out("solve bricks bricks-judge"), "#1 2\n#2 0\n")

    def test_answers_before_a_bad_instance_stand(self):
        result = self.call(command("solve maze"), stdin="11\n" * 4 + "12\n", status=2)
        self.assertEqual(result.stdout, "3\n")
        self.assertIn("<stdin>:5:2: expected 0 or 1", result.stderr)

    def test_a_title_is_noted(self):
        self.assertIn("title", self.call(command("solve bricks"), stdin="Input\n" + BOARDS).stderr)

    def test_an_answer_comes_before_the_input_ends(self):
        pipe = subprocess.PIPE
        with subprocess.Popen(command("solve maze"), stdin=pipe, stdout=pipe, bufsize=0) as solver:
            assert solver.stdin and solver.stdout
            solver.stdin.write(b"1 1\n" * 4)
            self.assertEqual(solver.stdout.readline(), b"3\n")

    def test_colour_is_for_terminals_that_want_it(self):
        def drawn_on_terminal(no_color):
            ours, theirs = pty.openpty()
            self.addCleanup(os.close, ours)
            self.addCleanup(os.close, theirs)
            environment = dict(os.environ, TERM="xterm", NO_COLOR=no_color)
            self.out("solve bricks --show", stdin=BOARDS, stdout=theirs, env=environment)
            os.write(theirs, b"\0")  # A terminal delivers its output in pieces, so mark the end.
            return b"".join(iter(lambda: os.read(ours, 1), b"\0"))

        self.assertIn(b"\x1b[", drawn_on_terminal(""))
        self.assertNotIn(b"\x1b[", drawn_on_terminal("1"))
        self.assertNotIn("\x1b[", self.out("solve bricks --show", stdin=BOARDS))


unittest.main()
