"""Runs the reference cases that Tailfire must meet, and reports each in TAP.

Usage: corpus.py CHECKER PROGRAM. The checker has its folders of cases in corpus/ beside it, and
the checkers of trace stores and of diagnoses too.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

FOLDERS = ["folded", "perf-script", "hpl", "shape", "requests", "trace-event", "speedscope",
           "cpuprofile", "units", "reports", "pprof", "simpleperf", "jfr", "more-reports",
           "specs", "more-formats"]

# How many incidents of each folder may get a wrong diagnosis.
ALLOWED_MISSES = {"planted": 0, "public": 2}


def read_cases(folder: Path) -> list[dict]:
    return json.loads((folder / "cases.json").read_text())


def check(checker: Path, program: str, folder: Path) -> bool:
    result = subprocess.run([checker, program, folder], stdout=subprocess.PIPE, text=True)
    if result.returncode != 0:
        print(result.stdout, end="", file=sys.stderr)

    has_finished = "\ncorpus: " in f"\n{result.stdout}"
    for case in read_cases(folder):
        name = f"{folder.name}: {case['name']}"
        has_passed = has_finished and f"FAIL {name}: " not in result.stdout
        print("ok" if has_passed else "not ok", name)
    return result.returncode == 0


def check_stores(checker: Path, program: str) -> bool:
    """That checker names only the scenarios that fail, and counts the others."""
    output = subprocess.run([checker, program], stdout=subprocess.PIPE, text=True).stdout
    failures = [line.removeprefix("FAIL ") for line in output.splitlines()
                if line.startswith("FAIL ")]
    count = re.search(r"^(\d+) passed", output, re.MULTILINE)
    for number in range(int(count[1]) if count else 0):
        print("ok stores: scenario", number + 1)
    for failure in failures:
        print("not ok stores:", failure)
        print("FAIL stores:", failure, file=sys.stderr)
    return bool(count) and not failures


def check_diagnosis(checker: Path, program: str) -> bool:
    """Every set without a cause must be called ordinary, and enough of the causes named."""
    folders = [checker.parent / "incidents" / name for name in ALLOWED_MISSES]
    output = subprocess.run([checker, program, *folders], stdout=subprocess.PIPE, text=True).stdout
    successes = []
    for name, n_allowed in ALLOWED_MISSES.items():
        counts = re.search(rf"^{name}: (\d+) of (\d+) causes named, (\d+) of \3 ", output,
                           re.MULTILINE)
        successes.append(bool(counts) and int(counts[2]) - int(counts[1]) <= n_allowed)
        print("ok" if successes[-1] else "not ok", "diagnosis:", name)
    if not all(successes):
        print(output, end="", file=sys.stderr)
    return all(successes)


def main() -> int:
    checker, program = Path(sys.argv[1]).resolve(), sys.argv[2]
    corpus = checker.parent / "corpus"
    successes = [check(checker, program, corpus / name) for name in FOLDERS]
    successes.append(check_stores(checker.with_name("check-stores"), program))
    successes.append(check_diagnosis(checker.with_name("check-diagnosis"), program))
    return 0 if all(successes) else 1


if __name__ == "__main__":
    sys.exit(main())
