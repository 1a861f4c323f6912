"""What runs and counts the tests must not be able to hide a failure."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]

CASES = """
import unittest
from tools import require

class Cases(unittest.TestCase):
    runs = []

    def test_fails_only_once(self):
        self.runs.append(self)
        if len(self.runs) == 1:
            raise TimeoutError("gave up waiting")

    def test_lacks_a_tool(self):
        require("absent-tool")

    def test_part_fails_and_part_skips(self):
        with self.subTest():
            self.fail()
        self.skipTest("never mind")
"""


class HarnessTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)
        return self.folder / name

    def call(self, *command, **settings):
        """Returns the exit status and the lines of output."""
        result = subprocess.run(command, capture_output=True, text=True, **settings)
        return result.returncode, result.stdout.splitlines()


class Running(HarnessTest):
    def test_meson_knows_every_test_file(self):
        folder = Path(os.environ["TAILFIRE_BUILD"], "meson-info")
        tests = json.loads((folder / "intro-tests.json").read_text())
        known = {word for test in tests for word in test["cmd"]}
        for target in json.loads((folder / "intro-targets.json").read_text()):
            if known.intersection(target["filename"]):
                known.update(*(part.get("sources", []) for part in target["target_sources"]))

        files = {*TESTS.glob("*/test_*.py"), *TESTS.glob("*/test-*.c")}
        if os.environ["TAILFIRE_HAS_WINDOW"] != "true":
            files = {path for path in files if path.parent.name not in ("gui", "model")}
        self.assertIn(Path(__file__).resolve(), files)
        self.assertEqual(files - {Path(word).resolve() for word in known}, set())

    def test_a_case_gets_one_try(self):
        path = self.write("test_it.py", CASES)
        self.assertEqual(self.call(sys.executable, TESTS / "tap.py", path), (1, [
            "1..3",
            "not ok 1 test_it.Cases.test_fails_only_once",
            "ok 2 test_it.Cases.test_lacks_a_tool # SKIP absent-tool is not installed",
            "not ok 3 test_it.Cases.test_part_fails_and_part_skips"]))

    def test_a_file_without_cases_fails(self):
        self.assertEqual(self.call(sys.executable, TESTS / "tap.py", self.write("test_it.py", "")),
                         (1, ["Bail out! Found no case to run in test_it.py."]))

    def test_a_missing_display_is_a_skip_only_on_request(self):
        script, nothing = TESTS / "gui" / "in-display", {"PATH": str(self.folder)}
        self.assertEqual(self.call(script, "--or-skip", "true", env=nothing),
                         (0, ["1..1", "ok 1 all cases # SKIP Xvfb is not installed"]))
        self.assertEqual(self.call(script, "true", env=nothing), (1, []))


class Counting(HarnessTest):
    def write_log(self, build, output, result="OK", status=0):
        return self.write(f"{build}.json", json.dumps({
            "name": "tailfire:unit / load", "stdout": output, "result": result,
            "returncode": status}))

    def count(self, *logs):
        return self.call(sys.executable, TESTS / "count.py", *logs)

    def test_a_case_counts_once_and_is_skipped_only_if_no_build_ran_it(self):
        logs = [self.write_log("release", "1..3\nok 1 /a\nok 2 /b\nok 3 /c # SKIP no Go\n"),
                self.write_log("asan", "1..3\nok 1 /a\nok 2 /b # SKIP slow\nok 3 /c # SKIP no Go")]
        self.assertEqual(self.count(*logs), (0, [
            "skipped: no Go (1 in unit/load)", "2 passed, 0 failed, 1 skipped"]))

    def test_a_failure_in_any_build_counts_once(self):
        logs = [self.write_log("asan", "1..2\nok 1 /a\nnot ok /b - ERROR: 1 == 2\n", "ERROR", -6),
                self.write_log("tsan", "1..2\nok 1 /a\nnot ok 2 /b\n", "FAIL", 1),
                self.write_log("release", "1..2\nok 1 /a\nok 2 /b\n")]
        self.assertEqual(self.count(*logs), (1, [
            "failed: unit/load: /b", "1 passed, 1 failed, 0 skipped"]))

    def test_a_file_that_ends_badly_fails(self):
        for output, result, status in [("1..1\nok 1 /a\n", "ERROR", 23), ("1..2\nok 1 /a", "OK", 0),
                                       ("1..1\nok 1 /a\n", "TIMEOUT", 0), ("ok 1 /a\n", "OK", 0)]:
            with self.subTest(output=output, result=result):
                self.assertEqual(self.count(self.write_log("asan", output, result, status)), (1, [
                    "failed: unit/load: did not run to a clean end",
                    "1 passed, 1 failed, 0 skipped"]))

    def test_a_file_that_says_nothing_fails(self):
        status, lines = self.count(self.write_log("release", "", "SKIP"))
        self.assertEqual((status, lines[-1]), (1, "0 passed, 1 failed, 0 skipped"))

    def test_plain_tap(self):
        self.assertEqual(self.count(self.write("checks.tap", "ok one\nnot ok format\n")), (1, [
            "failed: checks: format", "1 passed, 1 failed, 0 skipped"]))


class Choosing(HarnessTest):
    def choose(self, what, *paths):
        status, lines = self.call(sys.executable, TESTS.parent / ".ci" / "changes.py", what,
                                  input="\n".join(paths), cwd=self.folder)
        self.assertEqual(status, 0)
        return lines

    def test_tests(self):
        self.write("tests/cli/test_perf.py", "")
        self.assertEqual(self.choose("tests", "README.md"), ["data"])
        self.assertEqual(self.choose("tests", "tests/cli/test_perf.py"), ["data", "cli perf"])
        self.assertEqual(self.choose("tests", "tests/cli/test_perf.py", "src/io/a.c"),
                         ["data", "unit", "model", "cli", "gui release"])

    def test_a_header_is_tidied_through_a_few_of_its_users(self):
        for name in "abcdz":
            self.write(f"src/io/{name}.c", '#include "io/z.h"\n')
        self.write("app/other.c", '#include "base/z.h"\n')
        self.assertEqual(self.choose("tidy", "src/io/z.h", "app/new.c"),
                         ["app/new.c", "src/io/a.c", "src/io/b.c", "src/io/z.c"])
