"""Builds workload.cpp and records it with the real perf."""

import os
import subprocess
import unittest
from pathlib import Path

from tools import require

SOURCE = Path(__file__).resolve().with_name("workload.cpp")
RECORD = "record", "-e", "cpu-clock", "--no-bpf-event"
HOT_LINE = 1 + ["the hot line" in line for line in SOURCE.read_text().split("\n")].index(True)


def perf(folder, *arguments, **settings):
    """perf's cache of binaries stays in the folder, and it asks no server for symbols."""
    return subprocess.run(["perf", *arguments], cwd=folder, capture_output=True, timeout=120,
                          env={**os.environ, "HOME": str(folder), "DEBUGINFOD_URLS": ""},
                          **settings)


def require_perf(folder):
    require("perf")
    trial = perf(folder, *RECORD, "-B", "-o", "trial", "true")
    if trial.returncode != 0:
        raise unittest.SkipTest("perf may not record here: "
                                + " ".join(trial.stderr.decode().split())[:200])


def build(folder, *flags):
    require("g++")
    require_perf(folder)
    subprocess.run(["g++", "-O1", "-g", "-fno-omit-frame-pointer", "-pthread", *flags, SOURCE,
                    "-o", folder / "workload"], check=True)
    return folder / "workload"


def build_convoy(folder):
    """A server whose workers queue for a lock. It skips where the stacks of waits are forbidden."""
    require("gcc")
    require_perf(folder)
    if perf(folder, *RECORD, "-B", "-e", "sched:sched_waking", "-o", "trial", "true").returncode:
        raise unittest.SkipTest("perf may not trace the scheduler here")
    subprocess.run(["gcc", "-g", "-pthread", SOURCE.with_name("convoy.c"), "-o", folder / "convoy"],
                   check=True)
    return folder / "convoy"


def record(folder, program, *options, output="perf.data"):
    result = perf(folder, *RECORD, "-F", "997", *options, "-o", output, program, check=True)
    if output == "-":
        (folder / "perf.data").write_bytes(result.stdout)
    return folder / ("perf.data" if output == "-" else output)
