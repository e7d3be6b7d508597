"""Supervised child processes: time and memory limits, and cancel by kill."""

from inspector.lazy_imports import TYPE_CHECKING, lazy_names

__all__ = ["InPlacePool", "Lane", "Lanes", "Pool", "Task", "WorkerKilledError", "Workers"]

# A worker needs none of these, and the command starts its first worker without them.
if TYPE_CHECKING:
    from inspector.workers.lanes import Lane, Lanes, Workers
    from inspector.workers.pool import InPlacePool, Pool, Task, WorkerKilledError
else:
    __getattr__ = lazy_names(
        __name__, {"lanes": ["Lane", "Lanes", "Workers"], "pool": ["InPlacePool", "Pool", "Task", "WorkerKilledError"]}
    )
