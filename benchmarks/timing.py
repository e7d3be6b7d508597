"""Timing of whole commands and of calls."""

import contextlib
import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

import psutil

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
INSPECTOR = [sys.executable, "-m", "inspector"]
_MEMORY_SAMPLE_SECONDS = 0.1  # Often enough to catch a peak, and seldom enough to cost little.


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # With all children.
    megabytes: float  # The peak of all processes together.


def _children_cpu_seconds():
    times = os.times()
    return times.children_user + times.children_system


def _resident_bytes(pid):
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(pid)
        return sum(one.memory_info().rss for one in [process, *process.children(recursive=True)])
    return 0


def _run_once(command, watch_memory):
    start, cpu, peak = time.perf_counter(), _children_cpu_seconds(), 0
    words = [str(word) for word in command]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while watch_memory and process.poll() is None:
            peak = max(peak, _resident_bytes(process.pid))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_MEMORY_SAMPLE_SECONDS)
        if process.wait() not in (0, 1):
            raise SystemExit(f"This failed: {' '.join(words)[:300]}")
    return Cost(time.perf_counter() - start, _children_cpu_seconds() - cpu, peak / 1e6)


def run(command, times=1, watch_memory=False):
    """The median cost of a command."""
    return Cost(*map(statistics.median, zip(*(_run_once(command, watch_memory) for _ in range(times)), strict=True)))


def show(name, cost, note=""):
    memory = f"{cost.megabytes:.0f} MB  " if cost.megabytes else ""
    print(f"  {name:<34}{cost.seconds:8.2f} s  CPU {cost.cpu_seconds:7.2f} s  {memory}{note}", flush=True)


def call(function, times=1):
    """The median seconds of a call."""

    def once():
        start = time.perf_counter()
        function()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(times))
