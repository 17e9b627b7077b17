"""The HTML report, as Chromium lays it out."""

import html
import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import PATIENCE, QUICKLY, CommandTest

NAME = '=<img src=x>|"a",b'
PHONE_HEIGHT = 740

# Loads each page at a phone's width, and writes down what the browser made of it.
FRAMES = """<body><script>
function look(frame) {
  const page = frame.contentDocument;
  const all = selector => [...page.querySelectorAll(selector)];
  const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.bottom <= b.bottom;
  const style = frame.contentWindow.getComputedStyle(page.body);
  const folded = all("details:not([open])").length;
  all("details").forEach(fold => fold.open = true);
  return {
    folded,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    answer_ends: page.querySelector("header svg").getBoundingClientRect().bottom,
    charts: all("svg title").map(title => title.textContent),
    clipped: all("svg text")
      .filter(text => !inside(text.getBoundingClientRect(),
                              text.ownerSVGElement.getBoundingClientRect()))
      .map(text => text.textContent),
    outside: all("[src], script, [href]:not([href^='#'])").length,
    contents: all("nav a").map(link => page.querySelector(link.hash + " h2").textContent),
    ink: style.color,
    paper: style.backgroundColor};
}
onload = () => document.body.textContent =
  JSON.stringify([...document.querySelectorAll("iframe")].map(look));
</script>
<iframe width="360" src="bench.html"></iframe><iframe width="360" src="compare.html"></iframe>"""


def brightness(colour):
    return sum(map(int, re.findall(r"\d+", colour))) / 765


class Page(CommandTest):
    def lacking(self, reason):
        """CI must see the page. Elsewhere a browser may be missing, or unable to start."""
        if os.environ.get("CI"):
            self.fail(reason)
        self.skipTest(reason)

    def look(self, dark):
        browser = shutil.which("chromium") or shutil.which("chromium-browser") or ""
        if not browser:
            self.lacking("Chromium is not on the PATH")
        Path("frames.html").write_text(FRAMES)
        flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync " \
                "--disable-background-networking --disable-component-update " \
                "--allow-file-access-from-files --dump-dom"
        result = subprocess.run([
            browser, *flags.split(), *(["--no-sandbox"] if os.geteuid() == 0 else []),
            f"--user-data-dir={os.getcwd()}/profile-{dark}",
            f"--blink-settings=preferredColorScheme={0 if dark else 1}",
            Path("frames.html").resolve().as_uri(),
        ], capture_output=True, text=True, timeout=PATIENCE)
        if result.returncode != 0 or not result.stdout:
            self.lacking(f"Chromium cannot start here: {result.stderr.strip()[-300:]}")
        if "ERR_FILE_NOT_FOUND" in result.stdout or "ERR_ACCESS_DENIED" in result.stdout:
            self.lacking("Chromium is confined, and cannot read the temporary folder")
        return json.loads(html.unescape(re.findall("<body>(.*)</body>", result.stdout)[0]))

    def test_it_reads_on_a_phone_in_light_and_dark(self):
        self.out("generate maze --side 3 --count 50 -o", NAME)
        for line in ("bench maze --threads 2", "compare maze"):
            self.out(f"{line} --variant reference,fast {QUICKLY} -o run.json --dataset", NAME)
            self.out(f"report run.json -o {line.split()[0]}.html")
        for dark in (False, True):
            bench, compare = self.look(dark)
            self.assertIn("What each worker did", " ".join(bench["charts"]))
            self.assertIn("Instances solved within", " ".join(compare["charts"]))
            for page in (bench, compare):
                self.assertLess(page["answer_ends"], PHONE_HEIGHT)
                self.assertGreater(page["folded"], 0)
                self.assertEqual((page["overflow"], page["clipped"], page["outside"]), (0, [], 0))
                self.assertEqual(page["contents"], ["Summary", "maze: " + NAME, "About this run"])
                contrast = brightness(page["ink"]) - brightness(page["paper"])
                self.assertGreater(contrast if dark else -contrast, 0.7)


unittest.main(verbosity=2)
