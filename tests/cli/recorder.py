"""Builds workload.cpp and records it with the real perf."""

import os
import subprocess
import unittest
from pathlib import Path

from tools import require

SOURCE = Path(__file__).resolve().with_name("workload.cpp")
PROGRAMS = SOURCE.with_name("programs")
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


def require_scheduler(folder):
    require_perf(folder)
    if perf(folder, *RECORD, "-B", "-e", "sched:sched_waking", "-o", "trial", "true").returncode:
        raise unittest.SkipTest("perf may not trace the scheduler here")


def build_program(folder, name, *flags):
    """Builds one of the programs in their folder."""
    program = folder / Path(name).stem
    if name.endswith(".go"):
        command = ["go", "build", "-o", program, PROGRAMS / name]
    else:
        command = ["g++" if name.endswith(".cpp") else "gcc", "-g", "-pthread", *flags,
                   PROGRAMS / name, "-o", program]
    require(command[0])
    subprocess.run(command, check=True, env={**os.environ, "GOCACHE": str(folder / "go"),
                                             "GOPROXY": "off", "GOTOOLCHAIN": "local"})
    return program


def build_probed(folder, name, *flags):
    """The same, but it skips where probes are forbidden."""
    require_scheduler(folder)
    if not os.access("/sys/kernel/tracing/uprobe_events", os.W_OK):
        raise unittest.SkipTest("the kernel allows no probes here")
    return build_program(folder, name, *flags)


def record(folder, program, *options, output="perf.data"):
    result = perf(folder, *RECORD, "-F", "997", *options, "-o", output, program, check=True)
    if output == "-":
        (folder / "perf.data").write_bytes(result.stdout)
    return folder / ("perf.data" if output == "-" else output)
