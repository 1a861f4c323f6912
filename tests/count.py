"""Counts test cases, each once however many builds have run it, and lists the skips and failures.

Usage: count.py LOG…, where a LOG is meson's testlog.json or a file of TAP. The last line is
"N passed, N failed, N skipped", and the exit status is 1 if a case failed.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

RESULT = re.compile(r"^(ok|not ok)(?: \d+)? (.*?)(?: # SKIP ?(.*))?$", re.MULTILINE)
PLAN = re.compile(r"^1\.\.(\d+)", re.MULTILINE)


class Outcome(IntEnum):
    """If the runs of a case disagree, the highest counts."""

    SKIPPED = 0
    PASSED = 1
    FAILED = 2


class Case(NamedTuple):
    file: str
    name: str
    outcome: Outcome
    reason: str = ""


def read_tap(file: str, text: str) -> Iterator[Case]:
    for result in RESULT.finditer(text):
        verdict, name, skip_reason = result.groups()
        if verdict == "not ok":
            # GLib adds the message of the assertion to the name.
            yield Case(file, name.split(" - ")[0], Outcome.FAILED)
        elif skip_reason is not None:
            yield Case(file, name, Outcome.SKIPPED, skip_reason or "no reason was given")
        else:
            yield Case(file, name, Outcome.PASSED)


def read_meson_test(test: dict) -> list[Case]:
    """A file that crashes, hangs, leaks or reports too few cases counts as one failed case."""
    file = test["name"].removeprefix("tailfire:").replace(" / ", "/")
    output = test.get("stdout") or ""
    cases = list(read_tap(file, output))
    plan = PLAN.search(output)
    is_complete = cases and plan and int(plan[1]) == len(cases)
    is_accepted = test["result"] in ("OK", "SKIP") and test["returncode"] == 0
    if not (is_complete and is_accepted) and Outcome.FAILED not in {c.outcome for c in cases}:
        cases.append(Case(file, "did not run to a clean end", Outcome.FAILED))
    return cases


def read_log(path: Path) -> Iterator[Case]:
    text = path.read_text(errors="replace")
    if path.suffix == ".json":
        for line in text.splitlines():
            yield from read_meson_test(json.loads(line))
    else:
        yield from read_tap(path.stem, text)


def merge(runs: Iterable[Case]) -> list[Case]:
    ordered = sorted(runs, key=lambda case: case.outcome)
    return sorted({(case.file, case.name): case for case in ordered}.values())


def print_skips(cases: list[Case]) -> None:
    files_by_reason: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        if case.outcome == Outcome.SKIPPED:
            files_by_reason[case.reason][case.file] += 1
    for reason, files in files_by_reason.items():
        places = ", ".join(f"{count} in {file}" for file, count in files.items())
        print(f"skipped: {reason} ({places})")


def main() -> int:
    cases = merge(case for path in sys.argv[1:] for case in read_log(Path(path)))
    print_skips(cases)
    for case in cases:
        if case.outcome == Outcome.FAILED:
            print(f"failed: {case.file}: {case.name}")

    counts = Counter(case.outcome for case in cases)
    print(f"{counts[Outcome.PASSED]} passed, {counts[Outcome.FAILED]} failed, "
          f"{counts[Outcome.SKIPPED]} skipped")
    return 1 if counts[Outcome.FAILED] else 0


if __name__ == "__main__":
    sys.exit(main())
