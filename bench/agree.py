"""Checks that Tailfire and a peer give the same answer: agree.py KIND OURS THEIRS

Both are commands, as JSON. It is a process of its own because it holds their output."""

import json
import re
import subprocess
import sys
from collections import Counter


def add_up(folded: bytes, skipped_frames: int = 0) -> Counter[bytes]:
    sums: Counter[bytes] = Counter()
    for line in folded.splitlines():
        stack, weight = line.rsplit(b" ", 1)
        sums[stack.split(b";", skipped_frames)[-1]] += int(weight)
    return sums


def agree(kind: str, ours: bytes, theirs: bytes) -> bool:
    if kind == "stacks":
        return add_up(ours) == add_up(theirs, skipped_frames=1)  # the thread's name
    if kind == "lines":
        return sorted(ours.splitlines()) == sorted(theirs.splitlines())
    if kind == "total":
        return b'total_samples="%d"' % json.loads(ours)["total"] in theirs
    if kind == "samples":
        return json.loads(ours)["samples"] == len(re.findall(rb"^\S", theirs, re.MULTILINE))
    return ours == theirs


if __name__ == "__main__":
    outputs = [subprocess.check_output(json.loads(command), stderr=subprocess.DEVNULL)
               for command in sys.argv[2:]]
    sys.exit(not agree(sys.argv[1], *outputs))
