"""./run.sh on systems that are not this one, whose package tools are stand-ins."""

import os
import shutil
import unittest
from pathlib import Path

from harness import SOURCE, CommandTest

OLD = {"cmake": "3.22.1-1ubuntu1", "nlohmann-json3-dev": "3.10.5-2"}


def script(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(f"#!/bin/sh\n{text}\n")
    Path(path).chmod(0o755)


@unittest.skipUnless(shutil.which("dpkg"), "the script compares versions with dpkg")
class Setup(CommandTest):
    def build(self, offered, status, lists=True, **variables):
        """Runs `run.sh build` where nothing is installed. Returns its errors and its calls."""
        calls = Path("calls").resolve()
        calls.touch()
        cases = "".join(f"{name}) echo '  Candidate: {version}';;"
                        for name, version in offered.items())
        script("bin/apt-cache", ("" if lists else f"grep -q update {calls} || exit 0\n")
               + f"case $2 in {cases} *) echo '  Candidate: 99';; esac")
        script("bin/apt-get", f'echo "apt-get $*" >>{calls}')
        script("bin/cmake", f'[ "$1" = --version ] || echo "cmake $CMAKE_PREFIX_PATH" >>{calls}')
        script("bin/dpkg-query", "exit 1")
        script("bin/sudo", 'exec "$@"')
        path = f"{Path('bin').resolve()}:{os.environ['PATH']}"
        result = self.call([SOURCE / "run.sh", "build"], status, env={"PATH": path, **variables})
        return result.stderr, calls.read_text()

    def test_old_packages_are_named_with_the_way_out_and_nothing_is_installed(self):
        for lists in (True, False):
            errors, calls = self.build(OLD, 2, lists)
            self.assertIn("cmake is 3.22.1-1ubuntu1, and must be 3.25", errors)
            self.assertIn("nlohmann-json3-dev is 3.10.5-2", errors)
            self.assertIn("environment.yml", errors)
            self.assertEqual(calls, "" if lists else "apt-get update -qq\n")

    def test_new_enough_packages_are_installed(self):
        self.assertRegex(self.build({}, 0)[1], "apt-get install .*libtbb-dev.*\ncmake")

    def test_our_conda_environment_needs_no_apt_and_another_does(self):
        prefix = Path("environment").resolve()
        script(prefix / "bin/c++", "")
        self.build(OLD, 2, CONDA_PREFIX=prefix)
        (prefix / "include/hwy").mkdir(parents=True)
        self.assertEqual(self.build(OLD, 0, CONDA_PREFIX=prefix)[1], f"cmake {prefix}\n" * 2)


unittest.main()
