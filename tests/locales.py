"""Builds a locale for one test, since the machine may not have it."""

import subprocess
import unittest

from tools import require


def use_locale(name, folder):
    """Returns the environment in which a program speaks this language."""
    require("localedef")
    made = subprocess.run(["localedef", "-i", name, "-f", "UTF-8", f"{folder}/{name}.UTF-8"],
                          capture_output=True, text=True)
    if made.returncode != 0:
        raise unittest.SkipTest(f"cannot build the locale {name}: {made.stderr.strip()}")
    return {"LOCPATH": str(folder), "LC_ALL": f"{name}.UTF-8"}
