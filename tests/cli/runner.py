"""Runs tailfire-cli as a script would."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

PROGRAM = os.environ["TAILFIRE_CLI"]
EXAMPLES = Path(__file__).resolve().parents[2] / "data" / "examples"
PERF = EXAMPLES / "shop.perf.txt.gz"


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError("waited in vain")
        time.sleep(0.05)
    return result


def stop(process):
    with process:
        process.kill()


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

    def environment(self, more=None):
        """Caches stay in the folder, and nothing of the user's reaches a server."""
        own = {name: value for name, value in os.environ.items()
               if not name.startswith(("TAILFIRE_JAEGER", "TAILFIRE_STORE", "XDG_CACHE"))}
        return {**own, "LC_ALL": "C", "LANGUAGE": "", "G_DEBUG": "fatal-warnings",
                "XDG_CACHE_HOME": str(self.folder), "DEBUGINFOD_URLS": "", **(more or {})}

    def call(self, *arguments, stdin="", stdout=subprocess.PIPE, env=None):
        return subprocess.run(
            [PROGRAM, *map(str, arguments)], cwd=self.folder, input=stdin, stdout=stdout,
            stderr=subprocess.PIPE, encoding="utf-8", timeout=120,
            env=self.environment(env))

    def start(self, *arguments, env=None, **settings):
        """Starts it in a process group of its own, as a shell would."""
        settings = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, **settings}
        process = subprocess.Popen(
            [PROGRAM, *map(str, arguments)], cwd=self.folder, stderr=subprocess.PIPE,
            encoding="utf-8", env=self.environment(env), start_new_session=True, **settings)
        self.addCleanup(stop, process)
        return process

    def finish(self, process):
        output, errors = process.communicate(timeout=120)
        self.assertEqual(process.returncode, 0, errors)
        return output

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
