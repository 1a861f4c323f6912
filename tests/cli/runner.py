"""Runs tailfire-cli as a script would."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.environ["TAILFIRE_CLI"]
EXAMPLES = Path(__file__).resolve().parents[2] / "data" / "examples"
PERF = EXAMPLES / "shop.perf.txt.gz"


class CommandTest(unittest.TestCase):
    """Each test runs in a scratch folder of its own."""

    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return name

    def call(self, *arguments, stdin="", stdout=subprocess.PIPE, locale=None):
        return subprocess.run(
            [PROGRAM, *map(str, arguments)], cwd=self.folder, input=stdin, stdout=stdout,
            stderr=subprocess.PIPE, encoding="utf-8", timeout=120,
            env={**os.environ, "LC_ALL": "C", "LANGUAGE": "", "G_DEBUG": "fatal-warnings",
                 **(locale or {})})

    def output(self, *arguments, **settings):
        result = self.call(*arguments, **settings)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def json(self, *arguments, **settings):
        return json.loads(self.output(*arguments, "--json", **settings))

    def assert_fails(self, status, message, *arguments, **settings):
        result = self.call(*arguments, **settings)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertIn(message, result.stderr)
        self.assertFalse(result.stdout)
