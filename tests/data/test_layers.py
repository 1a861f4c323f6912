"""The engine's includes run one way, in the order of the table in docs/architecture.md."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = re.findall(r"^\| `src/(\w+)`", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)


class Layers(unittest.TestCase):
    def test_the_table_lists_every_folder(self):
        self.assertCountEqual(LAYERS, [path.name for path in ROOT.glob("src/*") if path.is_dir()])

    def test_a_folder_includes_only_from_those_above_it(self):
        for number, layer in enumerate(LAYERS):
            for path in (ROOT / "src" / layer).rglob("*.[ch]"):
                included = re.findall(r'^#include "([^/"]+)/', path.read_text(), re.MULTILINE)
                self.assertLessEqual(set(included), set(LAYERS[:number + 1]), path)
