"""A running task's use of time and memory."""

from __future__ import annotations

import time
from dataclasses import dataclass, field

from inspector.model import Limits
from inspector.model.options import MEGABYTE
from inspector.workers.process import WorkerProcess

# Programs that a worker starts, such as LibreOffice, are costly to find, so only one check in so many counts them.
_CHECKS_PER_PROGRAM_SCAN = 10
# A longer time between checks means that this program was suspended, as by Ctrl+Z. That time is not counted.
_LONGEST_INTERVAL_SECONDS = 2
# A child that keeps this share of its memory limit after a task is replaced, or the next task would exceed the limit.
_BLOATED_SHARE = 0.75


@dataclass(slots=True)
class ResourceMonitor:
    child: WorkerProcess
    limit: str  # The name of the time limit that applies.
    limits: Limits
    last_check: float = field(default_factory=time.monotonic)
    checks: int = 0
    seconds: float = 0

    def exceeded_limit(self) -> str | None:
        """The name of the limit that the task has exceeded, if any."""
        before, self.last_check = self.last_check, time.monotonic()
        self.seconds += min(self.last_check - before, _LONGEST_INTERVAL_SECONDS)
        self.checks += 1
        if self.seconds > getattr(self.limits, self.limit):
            return self.limit
        memory = self.child.memory(with_programs=self.checks % _CHECKS_PER_PROGRAM_SCAN == 0)
        return "max_memory_mb" if memory > self.limits.max_memory_mb * MEGABYTE else None

    def is_bloated(self) -> bool:
        return bool(self.checks) and self.child.memory() > _BLOATED_SHARE * self.limits.max_memory_mb * MEGABYTE
