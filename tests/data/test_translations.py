import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from tools import require

ROOT = Path(__file__).resolve().parents[2]
PO = ROOT / "po"
MARKED = re.compile(r'\b(N?C?_|tf_ngettext) \(|translatable="yes"')


class Translations(unittest.TestCase):
    def test_potfiles_lists_every_file_with_messages(self):
        sources = [path for folder in ("app", "src") for pattern in ("*.[ch]", "*.ui")
                   for path in (ROOT / folder).rglob(pattern) if MARKED.search(path.read_text())]
        sources += [*(ROOT / "data").glob("*.in"), *(ROOT / "data").glob("*.gschema.xml")]
        self.assertEqual((PO / "POTFILES").read_text().split(),
                         sorted(str(path.relative_to(ROOT)) for path in sources))

    def test_each_language_is_complete_and_well_formed(self):
        require("xgettext", "msgcmp", "msgfmt")
        with tempfile.NamedTemporaryFile(suffix=".pot") as template:
            subprocess.run(["xgettext", *os.environ["TAILFIRE_XGETTEXT"].split(), "--files-from",
                            PO / "POTFILES", "--output", template.name], cwd=ROOT, check=True)
            for language in (PO / "LINGUAS").read_text().split():
                for command in (["msgcmp", PO / f"{language}.po", template.name],
                                ["msgfmt", "--check", "-o", os.devnull, PO / f"{language}.po"]):
                    with self.subTest(command):
                        result = subprocess.run(command, capture_output=True, text=True)
                        self.assertEqual(result.returncode, 0, result.stderr)
