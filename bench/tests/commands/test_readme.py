"""The README and the manual, against the product that they describe."""

import os
import re
import unittest
from pathlib import Path

from harness import PROGRAM, SOURCE, CommandTest

PAGES = [SOURCE / "README.md", *SOURCE.glob("docs/**/*.md"), SOURCE / "datasets/README.md"]

# So far within the judge's time limit that no load on the machine changes its verdict.
SOLUTION = f"""#include <unistd.h>
int main() {{ return execl("{PROGRAM}", "", "solve", "bricks", "--threads=1", nullptr); }}
"""


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Manual(CommandTest):
    def test_the_readmes_commands_run(self):
        os.mkdir("build")
        os.symlink(PROGRAM, "build/puzzlebench")
        os.symlink(SOURCE / "examples", "examples")
        os.mkdir("class")
        for name in ("solution.cpp", "class/one.cpp"):
            Path(name).write_text(SOLUTION)
        blocks = re.findall(r"```sh\n(.*?)```", PAGES[0].read_text(), re.DOTALL)
        # run.sh is what starts this test. CI runs it from a clean clone.
        lines = [line for line in "".join(blocks).splitlines() if not line.startswith("./run.sh")]
        self.assertGreater(len(lines), 5)
        self.call(["bash", "-exo", "pipefail", "-c", "\n".join(lines)])

    def test_the_page_on_a_program_of_ones_own_runs(self):
        os.symlink(SOURCE / "examples", "examples")
        page = (SOURCE / "docs/own-program.md").read_text()
        script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
        path = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"
        text = self.call(["bash", "-eo", "pipefail", "-c", script],
                         env=os.environ | {"PATH": path}).stdout
        for shown in ("Accepted", "serial fraction", "speed vs old", "virtual best", "shot 1"):
            self.assertIn(shown, text)
        self.assertIn("Speedup against threads", Path("scaling.html").read_text())
        self.assertEqual(len(Path("instances.csv").read_text().splitlines()), 1 + 2 * 200)

    def test_the_screen_that_is_shown_is_the_reference_runs(self):
        shown = re.findall(r"```text\n(.*?)```", PAGES[0].read_text(), re.DOTALL)[-1]
        self.assertIn(shown, self.out("report --format text", SOURCE / "results/reference.json"))

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
                target = Path(page.parent, path) if path else page
                self.assertTrue(target.exists(), f"{page}: {path}")
                if anchor:
                    self.assertIn(anchor, anchors_of(target), f"{page}: {path}")

    def test_the_flags_that_are_shown_exist(self):
        commands = re.compile(r"puzzlebench ([a-z]+) ((?:bricks|maze)[^|`\n]*)")
        for page in PAGES:
            for name, rest in commands.findall(page.read_text()):
                for flag in re.findall(r"--[a-z-]+", rest.split(" -- ")[0]):
                    self.assertIn(flag + " ", self.out(f"{name} --help"), f"{page}: {name}")


unittest.main()
