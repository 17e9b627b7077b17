"""The HTML report, as Chromium lays it out."""

import html
import json
import os
import re
import shutil
import unittest
from pathlib import Path

from harness import QUICKLY, CommandTest

NAME = '=<img src=x>|"a",b'

# Loads the page at a phone's width, and writes down what the browser made of it.
FRAME = """<body><script>
function look(frame) {
  const page = frame.contentDocument;
  const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.bottom <= b.bottom;
  const style = frame.contentWindow.getComputedStyle(page.body);
  document.body.textContent = JSON.stringify({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    headings: [...page.querySelectorAll("h2")].map(heading => heading.textContent),
    charts: page.querySelectorAll("svg").length,
    clipped: [...page.querySelectorAll("svg text")]
      .filter(text => !inside(text.getBoundingClientRect(),
                              text.ownerSVGElement.getBoundingClientRect()))
      .map(text => text.textContent),
    outside: page.querySelectorAll("[src], [href], script").length,
    cells: [...page.querySelectorAll("td")].map(cell => cell.textContent),
    ink: style.color,
    paper: style.backgroundColor});
}
</script><iframe width="360" src="page.html" onload="look(this)"></iframe>"""


def brightness(colour):
    return sum(map(int, re.findall(r"\d+", colour))) / 765


class Page(CommandTest):
    def look(self, dark):
        browser = shutil.which("chromium") or shutil.which("chromium-browser")
        self.assertIsNotNone(browser, "this test needs Chromium on the PATH")
        Path("frame.html").write_text(FRAME)
        flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync " \
                "--disable-background-networking --disable-component-update " \
                "--allow-file-access-from-files --dump-dom"
        dom = self.call([
            browser, *flags.split(), *(["--no-sandbox"] if os.geteuid() == 0 else []),
            f"--user-data-dir={os.getcwd()}/profile-{dark}",
            f"--blink-settings=preferredColorScheme={0 if dark else 1}",
            Path("frame.html").resolve().as_uri(),
        ]).stdout
        return json.loads(html.unescape(re.findall("<body>(.*)</body>", dom)[0]))

    def test_it_reads_on_a_phone_in_light_and_dark(self):
        self.out("generate maze --side 3 --count 50 -o", NAME)
        self.out(f"bench maze --threads 1,2 {QUICKLY} -o run.json --dataset", NAME)
        self.out("report run.json -o page.html")
        for dark in (False, True):
            page = self.look(dark)
            self.assertEqual(page["headings"][0], "Findings")
            self.assertGreaterEqual(page["charts"], 4)
            self.assertEqual((page["overflow"], page["clipped"], page["outside"]), (0, [], 0))
            self.assertIn(NAME, page["cells"])
            contrast = brightness(page["ink"]) - brightness(page["paper"])
            self.assertGreater(contrast if dark else -contrast, 0.7)


unittest.main()
