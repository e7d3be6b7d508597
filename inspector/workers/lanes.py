"""Reading many files at once, each in a worker of its own.

In one shared pool the pages of several files would take turns in every child, and each would open each file and
study its fonts again and again.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any, Self, TypeVar

from inspector.model import Limits
from inspector.workers.pool import Pool, Task

T = TypeVar("T")


class Lanes:
    """A set of pools with one child each. A thread borrows one through a `Lane`."""

    def __init__(self, jobs: int | None = None, limits: Limits | None = None) -> None:
        self.count = Pool(jobs, limits).jobs
        self.tasks: dict[Pool, set[Any]] = {Pool(1, limits): set() for _ in range(self.count)}
        self.free = list(self.tasks)
        self.lock = threading.Condition()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for pool in self.tasks:
            pool.close()


class Lane:
    """One file's workers. Its pages spread over the free lanes, so the last long file still has all the cores.

    Inside its `with` block, a lane has one child to itself. Later tasks share that child with the next file.
    """

    def __init__(self, lanes: Lanes) -> None:
        self._lanes = lanes

    def __enter__(self) -> Self:
        with self._lanes.lock:
            self._lanes.lock.wait_for(lambda: self._lanes.free)
            self._own = self._lanes.free.pop()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lanes.lock:
            self._lanes.free.append(self._own)
            self._lanes.lock.notify()

    @property
    def jobs(self) -> int:
        return len({self._own, *self._lanes.free})

    @property
    def depth(self) -> int:
        return self._own.depth * self.jobs

    def submit(self, function: Callable[..., T], *arguments: object, **settings: Any) -> Task[T]:
        """Run a task in this lane, or in a free one that has less to do."""
        tasks = self._lanes.tasks
        with self._lanes.lock:
            pool = min([self._own, *self._lanes.free], key=lambda pool: len(tasks[pool]))
            task = pool.submit(function, *arguments, **settings)
            tasks[pool].add(task)
        task.add_done_callback(tasks[pool].discard)
        return task


# What an extraction runs its tasks in.
Workers = Pool | Lane
