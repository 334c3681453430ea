"""Timing, memory and the lines of the report."""

import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import psutil

MIB = 2**20


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    limit: float | None  # None for a figure that is only reported
    detail: str = ""

    @property
    def holds(self) -> bool:
        return self.limit is None or self.value <= self.limit

    def __str__(self) -> str:
        verdict = "" if self.holds else " MISSED"
        limit = "" if self.limit is None else self.limit
        return f"| {self.name} | {self.value:.2f}{verdict} | {limit} | {self.detail} |"


def ratio(name: str, ours: float, baseline: float, limit: float) -> Figure:
    return Figure(name, ours / baseline, limit, f"{ours * 1000:.1f} ms / {baseline * 1000:.1f} ms")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(works: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """Taken in turns, so that a slow moment of the machine hits all alike."""
    samples = [[seconds(work) for work in works] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*samples, strict=True)]


def resident_mib(process: subprocess.Popen[bytes]) -> float:
    return float(psutil.Process(process.pid).memory_info().rss) / MIB


def peak_mib(process: subprocess.Popen[bytes]) -> float:
    """The kernel's own high-water mark. Linux only."""
    with open(f"/proc/{process.pid}/status", encoding="ascii") as status:  # noqa: PTH123
        return next((int(line.split()[1]) / 1024 for line in status if "VmHWM" in line), 0.0)
