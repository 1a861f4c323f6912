"""Dependencies run one way: between folders in the order of the tables in docs/architecture.md,
and between files without a circle."""

import graphlib
import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from tools import require

ROOT = Path(__file__).resolve().parents[2]
ARCHITECTURE = (ROOT / "docs/architecture.md").read_text()


class Layers(unittest.TestCase):
    def check_folders(self, parent, prefix):
        """Each folder in `parent` is in the table, and includes only from those above it."""
        layers = re.findall(rf"^\| `{parent}/(\w+)`", ARCHITECTURE, re.MULTILINE)
        self.assertCountEqual(layers,
                              [path.name for path in (ROOT / parent).iterdir() if path.is_dir()])
        for number, layer in enumerate(layers):
            for path in (ROOT / parent / layer).rglob("*.[ch]"):
                included = re.findall(rf'^#include "{prefix}([^/"]+)/', path.read_text(),
                                      re.MULTILINE)
                self.assertLessEqual(set(included), set(layers[:number + 1]), path)

    def test_the_folders_of_the_engine(self):
        self.check_folders("src", "")

    def test_the_folders_of_the_window(self):
        self.check_folders("app/gui", "gui/")

    def test_no_files_call_each_other_in_a_circle(self):
        require("nm")
        build = Path(os.environ["TAILFIRE_BUILD"])
        definitions, uses = {}, {}
        for command in json.loads((build / "compile_commands.json").read_text()):
            source = (build / command["file"]).resolve()
            if not any(source.is_relative_to(ROOT / folder) for folder in ("src", "app")):
                continue
            symbols = subprocess.run(["nm", "--extern-only", "--portability", command["output"]],
                                     cwd=build, capture_output=True, text=True, check=True).stdout
            for name, kind in re.findall(r"^(tf_\w+) (\w)", symbols, re.MULTILINE):
                if name.endswith("_get_type"):
                    continue  # A checked cast is no call.
                if kind == "U":
                    uses.setdefault(source, []).append(name)
                else:
                    definitions[name] = source

        self.assertIn("tf_view_new", definitions)
        callees = {source: {definitions[name] for name in names if name in definitions}
                   for source, names in uses.items()}
        try:
            graphlib.TopologicalSorter(callees).prepare()
        except graphlib.CycleError as error:
            self.fail("these call each other: " + " ".join(path.name for path in error.args[1]))
