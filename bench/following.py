"""Feeds traces to a growing file at a steady rate, and watches the program that follows it."""

import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

TRACES_PER_SECOND = 5000
STEPS_PER_SECOND = 10


@dataclass
class Stretch:
    n_traces: int
    share_of_core: float
    peak_megabytes: float


def make_trace(number: int) -> str:
    """Ten spans in Jaeger's JSON."""
    spans = [{"spanID": str(span), "operationName": f"op{span}", "processID": "p",
              "startTime": number * 100 + span, "duration": 999 + number % 97 - span * 90,
              "references": [{"refType": "CHILD_OF", "spanID": str(span // 2)}][:span]}
             for span in range(10)]
    return json.dumps(
        {"traceID": str(number), "spans": spans, "processes": {"p": {"serviceName": "s"}}})


def read_usage(pid: int) -> tuple[float, float]:
    """The seconds of processor time so far, and the peak of memory in megabytes."""
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    kilobytes = Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"), int(kilobytes) * 1024e-6


def follow(program: Path, log: Path, n_stretches: int, seconds: int) -> Iterator[Stretch]:
    """The program redraws a picture whenever the log has grown, as the window would."""
    n_traces = 0
    with tempfile.TemporaryDirectory() as folder, open(log, "w") as output, subprocess.Popen(
            [program, "export", "--follow", "-o", f"{folder}/out.svg", log]) as process:
        for _ in range(n_stretches):
            start, (used_before, _) = time.monotonic(), read_usage(process.pid)
            for step in range(1, seconds * STEPS_PER_SECOND + 1):
                numbers = range(n_traces, n_traces + TRACES_PER_SECOND // STEPS_PER_SECOND)
                print("\n".join(map(make_trace, numbers)), file=output, flush=True)
                n_traces += len(numbers)
                time.sleep(max(start + step / STEPS_PER_SECOND - time.monotonic(), 0))
            used, megabytes = read_usage(process.pid)
            yield Stretch(n_traces, (used - used_before) / (time.monotonic() - start), megabytes)
        process.terminate()
