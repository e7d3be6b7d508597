"""A running task's use of time and memory."""

from __future__ import annotations

import time
from dataclasses import dataclass, field

from inspector.model import Limits
from inspector.model.options import MEGABYTE
from inspector.workers.process import WorkerProcess

# Programs that a worker starts, such as LibreOffice, are costly to find, so only every so many looks count them.
_PROGRAM_LOOKS = 10
# A longer time between two looks means that this program was suspended, as by Ctrl+Z, which is no task's fault.
_LONGEST_LOOK_SECONDS = 2
# A child that keeps this share of its memory limit after a task is replaced, or the next task would get the blame.
_BLOATED = 0.75


@dataclass(slots=True)
class ResourceMonitor:
    child: WorkerProcess
    limit: str
    limits: Limits
    looked: float = field(default_factory=time.monotonic)
    looks: int = 0
    seconds: float = 0

    def passed_limit(self) -> str | None:
        before, self.looked = self.looked, time.monotonic()
        self.seconds += min(self.looked - before, _LONGEST_LOOK_SECONDS)
        self.looks += 1
        if self.seconds > getattr(self.limits, self.limit):
            return self.limit
        memory = self.child.memory(with_programs=self.looks % _PROGRAM_LOOKS == 0)
        return "max_memory_mb" if memory > self.limits.max_memory_mb * MEGABYTE else None

    def is_bloated(self) -> bool:
        return bool(self.looks) and self.child.memory() > _BLOATED * self.limits.max_memory_mb * MEGABYTE
