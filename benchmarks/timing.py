"""Medians and peak memory, measured in turns so that a busy moment hits all sides alike."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from lecture215.report import Cell, Section, Table, exports


def medians(calls: Sequence[Callable[[], object]], rounds: int = 7, patience: float = 2) -> list[float]:
    """Each call's median seconds. Slow calls get fewer rounds: no new one starts after `patience` seconds."""
    times: list[list[float]] = [[] for _ in calls]
    began = time.perf_counter()
    for _ in range(rounds):
        for taken, call in zip(times, calls, strict=True):
            start = time.perf_counter()
            call()
            taken.append(time.perf_counter() - start)
        if time.perf_counter() - began > patience:
            break
    return [statistics.median(taken) for taken in times]


class Process:
    """A command to time. `peak` is the most MiB that its largest process has held (on Linux)."""

    def __init__(
        self, *command: str | Path, cwd: Path | None = None, before: Callable[[], object] = object
    ) -> None:
        self.command, self.cwd, self.before, self.peak = command, cwd, before, 0.0

    def __call__(self) -> None:
        self.before()
        with subprocess.Popen(self.command, cwd=self.cwd, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"failed: {self.command}")
        self.peak = max(self.peak, usage.ru_maxrss / 1024)


def show(name: str, title: str, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    print(
        exports.markdown([Section("", [Table(name, title, header, rows)])]).partition("\n\n")[2], flush=True
    )
