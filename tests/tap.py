"""Runs the unittest cases of one file and reports them in TAP, as GLib's tests do."""

import sys
import unittest
from pathlib import Path


def flatten(suite):
    for item in suite:
        yield from flatten(item) if isinstance(item, unittest.TestSuite) else [item]


def run(test):
    result = unittest.TestResult()
    unittest.TestSuite([test]).run(result)
    for case, trace in result.errors + result.failures:
        print(case, trace, sep="\n", file=sys.stderr, flush=True)
    return result


def has_only_timed_out(result):
    """A click or key made without a window manager can get lost, and a window test then waits in
    vain. A crash, a warning or a wrong value is a failure, and gets no second try."""
    return not result.failures and result.errors and all(
        "TimeoutError: gave up waiting" in trace for _, trace in result.errors)


def main():
    path = Path(sys.argv[1])
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{part}*" for part in sys.argv[2:]] or None
    tests = list(flatten(loader.discover(path.parent, path.name)))

    print(f"1..{len(tests)}")
    for number, test in enumerate(tests, 1):
        result = run(test)
        if has_only_timed_out(result):
            print(f"# second try: {test.id()}")
            result = run(type(test)(test._testMethodName))
        skip = f" # SKIP {result.skipped[0][1]}" if result.skipped else ""
        print(f"{'ok' if result.wasSuccessful() else 'not ok'} {number} {test.id()}{skip}",
              flush=True)


if __name__ == "__main__":
    main()
