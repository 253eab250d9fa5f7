"""What every benchmark shares: its settings, timed runs of whole processes, and the report."""

from __future__ import annotations

import math
import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Setup:
    build: Path
    data: Path
    scratch: Path
    vata: Path | None
    z3: Path | None
    baseline: Path | None

    def roughcat(self, *arguments: str | Path, threads: int = 1) -> Command:
        return [self.build / "roughcat", "-j", str(threads), *arguments]


@dataclass(frozen=True)
class Run:
    seconds: float
    status: int
    out: str
    err: str

    @property
    def timed_out(self) -> bool:
        return self.status == -signal.SIGKILL


class WrongAnswer(Exception):
    """A benchmark's figures mean nothing if its answers are wrong."""


def require(condition: bool, claim: str) -> None:
    if not condition:
        raise WrongAnswer(claim)


def run(command: Command, timeout: float = 600) -> Run:
    """Wall-clock time from spawn to exit. The process is killed after `timeout` seconds."""
    arguments = [str(part) for part in command]
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        files = [(os.POSIX_SPAWN_DUP2, out.fileno(), 1), (os.POSIX_SPAWN_DUP2, err.fileno(), 2)]
        process: list[int] = []
        watchdog = threading.Timer(timeout, lambda: os.kill(process[0], signal.SIGKILL))
        watchdog.start()
        try:
            start = time.perf_counter()
            process.append(os.posix_spawnp(arguments[0], arguments, os.environ, file_actions=files))
            status = os.waitstatus_to_exitcode(os.waitpid(process[0], 0)[1])
            seconds = time.perf_counter() - start
        finally:
            watchdog.cancel()
        out.seek(0)
        err.seek(0)
        return Run(seconds, status, out.read().decode(errors="replace"),
                   err.read().decode(errors="replace"))


def run_fastest(command: Command, timeout: float = 600, run_count: int = 3) -> Run:
    """The fastest of a few runs. A command that takes over a second is run once."""
    runs = [run(command, timeout)]
    while len(runs) < run_count and runs[0].seconds < 1:
        runs.append(run(command, timeout))
    return min(runs, key=lambda result: result.seconds)


def measure_peak_megabytes(command: Command) -> float:
    """By GNU time, since a child of this process would inherit its high-water mark."""
    timed = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL,
                           stderr=subprocess.PIPE, check=False)
    return int(timed.stderr.split()[-1]) / 1024


def geometric_mean(values: Sequence[float]) -> float:
    return math.exp(sum(map(math.log, values)) / len(values))


def format_duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def report(name: str, measured: str, target: str = "", met: bool | None = None) -> None:
    """One row of the table."""
    outcome = "" if met is None else "met" if met else "MISSED"
    print(f"| {name} | {measured} | {target} | {outcome} |", flush=True)
