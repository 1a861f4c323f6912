"""Runs the unittest cases of one file, each once, and reports them in TAP, as GLib's tests do.

Usage: tap.py FILE [PART…], where a PART chooses the cases that have it in their names.
TAILFIRE_TEST_CASES may hold more of those.
"""

import os
import sys
import unittest
from pathlib import Path


def flatten(suite):
    for item in suite:
        yield from flatten(item) if isinstance(item, unittest.TestSuite) else [item]


def run(number, test):
    """Returns whether the test did not fail."""
    result = unittest.TestResult()
    unittest.TestSuite([test]).run(result)
    for case, trace in result.errors + result.failures:
        print(case, trace, sep="\n", file=sys.stderr, flush=True)

    if not result.wasSuccessful():
        print(f"not ok {number} {test.id()}", flush=True)
    elif result.skipped:
        reason = " ".join(result.skipped[0][1].split())
        print(f"ok {number} {test.id()} # SKIP {reason}", flush=True)
    else:
        print(f"ok {number} {test.id()}", flush=True)
    return result.wasSuccessful()


def main():
    path = Path(sys.argv[1])
    loader = unittest.TestLoader()
    parts = sys.argv[2:] + os.environ.get("TAILFIRE_TEST_CASES", "").split()
    loader.testNamePatterns = [f"*{part}*" for part in parts] or None
    tests = list(flatten(loader.discover(path.parent, path.name)))
    if not tests:
        print(f"Bail out! Found no case to run in {path.name}.")
        return 1

    print(f"1..{len(tests)}", flush=True)
    successes = [run(number, test) for number, test in enumerate(tests, 1)]
    return 0 if all(successes) else 1


if __name__ == "__main__":
    sys.exit(main())
