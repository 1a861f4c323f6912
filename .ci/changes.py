"""Tells `.ci/run quick` what to check, given the paths of the changed files on standard input.

changes.py tests   prints a line for each suite to run: its name, then its tests unless all run
changes.py tidy    prints the C files for clang-tidy
"""

import re
import sys
from fnmatch import fnmatch
from pathlib import Path

MAX_USERS_OF_A_HEADER = 3

# The whole of `gui` takes too long, unless what drives it has changed.
ENGINE = ["unit", "cli", "model", "gui/release"]
WINDOW = ["model", "gui/opening", "gui/release", "gui/walk"]

# The first pattern that matches a path says which suites, or which tests of a suite, it affects.
AFFECTED = [
    ("src/*", ENGINE),
    ("app/cli/*", ["cli", "gui/release"]),
    ("app/*", WINDOW),
    ("data/examples/*", ["cli", "gui/opening"]),
    ("data/*", ["gui/release"]),
    ("po/*", ["cli/commands", "gui/desktop"]),
    ("tests/unit/*", ["unit", "model"]),
    ("tests/samples/*", ["unit"]),
    ("tests/fuzz/*", ["unit/fuzzed"]),
    ("tests/model/*", ["model"]),
    ("tests/cli/*", ["cli", "gui/live", "gui/recordings"]),
    ("tests/data/*", []),
    ("tests/gui/released.txt", ["gui/release"]),
    ("tests/gui/walk.c", ["gui/walk"]),
    ("tests/gui/*", ["gui"]),
    ("tests/*", ENGINE + WINDOW),
    ("meson*", ENGINE + WINDOW),
]


def find_affected(path: str) -> list[str]:
    test = re.fullmatch(r"tests/(unit|cli|gui)/test[-_](.+)\.(c|py)", path)
    if test and Path(path).exists():
        return [f"{test[1]}/{test[2]}"]
    return next((tests for pattern, tests in AFFECTED if fnmatch(path, pattern)), [])


def choose_tests(paths: list[str]) -> list[str]:
    """`data` always runs: it takes seconds, and reads the sources and the docs."""
    chosen = {"data"}.union(*map(find_affected, paths))
    lines = []
    for suite in "data", "unit", "model", "cli", "gui":
        names = sorted(test.split("/")[1] for test in chosen if test.startswith(f"{suite}/"))
        if suite in chosen:
            lines.append(suite)
        elif names:
            lines.append(" ".join([suite, *names]))
    return lines


def choose_for_tidy(paths: list[str]) -> list[str]:
    """clang-tidy sees a header through the files that include it. Its own C file comes first."""
    sources = {path: path.read_text() for folder in ("src", "app", "tests", "bench")
               for path in sorted(Path(folder).rglob("*.c"))}
    chosen = {path for path in paths if path.endswith(".c")}
    for header in (Path(path) for path in paths if path.endswith(".h")):
        users = [path for path, text in sources.items()
                 if any(header.match(name) for name in re.findall(r'#include "(.+)"', text))]
        users.sort(key=lambda path: path != header.with_suffix(".c"))
        chosen.update(map(str, users[:MAX_USERS_OF_A_HEADER]))
    return sorted(chosen)


if __name__ == "__main__":
    choose = {"tests": choose_tests, "tidy": choose_for_tidy}[sys.argv[1]]
    for line in choose(sys.stdin.read().splitlines()):
        print(line)
