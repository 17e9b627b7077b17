"""examples/own_puzzle: a puzzle that joins from outside the tree."""

import csv
import itertools
import json
import unittest
from pathlib import Path

from harness import BUILD, QUICKLY, CommandTest, load

OWN = str(BUILD / "own_puzzle")


def shortest_trip(cities):
    def length(order):
        trip = [cities[0], *order, cities[0]]
        return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in zip(trip, trip[1:]))

    return min(map(length, itertools.permutations(cities[1:])))


class OwnPuzzle(CommandTest):
    def own(self, line, **options):
        return self.call([OWN, *line.split()], **options)

    def test_it_is_generated_and_solved_under_every_schedule(self):
        text = self.own("generate tour --count 5 --cities 7 --width 30").stdout
        tours = [[tuple(map(int, line.split())) for line in block.splitlines()[1:]]
                 for block in text.split("\n\n")]
        self.assertEqual([len(cities) for cities in tours], [7] * 5)
        for split in ("auto", "instances", "search"):
            lines = self.own(f"solve tour --threads 3 --split {split} --format jsonl", stdin=text)
            self.assertEqual([json.loads(line)["answer"] for line in lines.stdout.splitlines()],
                             [shortest_trip(cities) for cities in tours])

    def test_a_parameter_may_share_its_name_with_another_puzzles(self):
        self.assertEqual(self.own("generate bricks --width 5").stdout,
                         self.out("generate bricks --width 5"))

    def test_it_is_measured_reported_and_compared(self):
        self.own("generate tour --count 40 --cities 7 -o tours")
        self.own(f"bench tour --dataset tours --threads 2 --split instances,search,auto {QUICKLY}"
                 " -o run.json")
        rows = list(csv.DictReader(self.own("report run.json --format csv").stdout.splitlines()))
        self.assertEqual({(row["variant"], row["schedule"]) for row in rows if row["speedup"]},
                         set(itertools.product(("every-order", "bounded"),
                                               ("instances", "search", "auto"))))
        self.assertEqual(float(rows[0]["vs_reference"]), 1)
        self.assertIn("bounded", self.own("diff run.json run.json").stdout)
        self.assertIn("tour-scattered", self.own("compare tour --seconds 0.3").stdout)
        paired = self.own(f"diff {OWN} {OWN} --puzzle tour --dataset tours --metric work")
        self.assertIn("tour/tours/bounded", paired.stdout)

    def test_a_manifest_with_many_different_answers_is_read_back(self):
        recipe = {"name": "wide", "puzzle": "tour", "family": "scattered", "count": 3000,
                  "cities": 4, "width": 999}
        Path("recipes.json").write_text(json.dumps({"format": 1, "datasets": [recipe]}))
        for _ in range(2):
            self.own("datasets --recipes recipes.json --answers -o sets")
        self.assertGreater(len(load("sets/manifest.json")["datasets"][0]["answers"]["counts"]), 256)

    def test_a_command_that_needs_a_missing_part_says_so(self):
        tour = self.own("generate tour --cities 5").stdout
        self.assertIn("Valid tour input", self.own("inspect tour", stdin=tour).stdout)
        self.assertIn("mutants: none", self.own("list tour --mistakes").stdout)
        for line, part in (("solve tour --show", "drawing"), ("suite tour -o tests", "judge"),
                           ("judge tour -- true", "judge"), ("inspect tour --strict", "judge"),
                           ("mine tour --goal answer", "way to edit")):
            self.assertIn(f"has no {part}", self.own(line, stdin=tour, status=2).stderr)


unittest.main()
