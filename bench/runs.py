"""Runs programs in turns, and measures them."""

import os
import statistics
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Sequence

Command = Sequence[str | Path]


@dataclass
class Result:
    times: list[float] = field(default_factory=list)
    megabytes: float = 0

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)


def run_once(command: Command, result: Result) -> None:
    """A child starts with its parent's peak memory, so this process must stay small."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    result.times.append(time.perf_counter() - start)
    result.megabytes = max(result.megabytes, usage.ru_maxrss * 1024 / 1e6)


def race(commands: Sequence[Command], rounds: int) -> list[Result]:
    """Taking turns spreads the machine's drift evenly. The first round only fills the caches."""
    results = [Result() for _ in commands]
    for number in range(rounds + 1):
        for command, result in zip(commands, results):
            run_once(command, result if number > 0 else Result())
    return results


def read_times(command: Command) -> dict[str, list[float]]:
    """For the programs of this folder, which print lists of milliseconds."""
    lines = subprocess.check_output(command, text=True).splitlines()
    return {name: sorted(map(float, times.split()))
            for name, times in (line.split("\t") for line in lines)}
