"""A pool that successive calls share, since starting a worker costs far more than reading a small file."""

from __future__ import annotations

import atexit
import contextlib
import os
import sys
import threading
from collections.abc import Iterator

from inspector.model import Limits
from inspector.workers.pool import Pool

# Long enough for a loop that does other work between two files, and short enough to give the memory back.
_LINGER_SECONDS = 10


class _SharedPool:
    def __init__(self, key: object, pool: Pool) -> None:
        self.key, self.pool, self.users = key, pool, 0
        self.timer: threading.Timer | None = None


_lock = threading.RLock()
_current: _SharedPool | None = None


def _retire(shared: _SharedPool | None) -> None:
    """Stop handing out this pool, and close it unless it is in use."""
    global _current
    with _lock:
        if _current is shared:
            _current = None
        if shared and not shared.users:
            shared.pool.close()


def _forget() -> None:
    """A forked process has its parent's objects, but neither their threads nor their children."""
    global _current, _lock
    _current, _lock = None, threading.RLock()


@contextlib.contextmanager
def shared_pool(jobs: int | None, limits: Limits) -> Iterator[Pool]:
    """The pool of the last call if its settings are the same, or else a new one. It closes after some idle time."""
    global _current
    key = jobs, limits.max_memory_mb, list(sys.path), dict(os.environ)
    with _lock:
        if not _current or _current.key != key:
            _retire(_current)
            _current = _SharedPool(key, Pool(jobs, limits))
        shared = _current
        shared.users += 1
        if shared.timer:
            shared.timer.cancel()
    try:
        yield shared.pool
    finally:
        with _lock:
            shared.users -= 1
            if shared is not _current:
                _retire(shared)
            elif not shared.users:
                shared.timer = threading.Timer(_LINGER_SECONDS, _retire, [shared])
                shared.timer.daemon = True
                shared.timer.start()


atexit.register(lambda: _retire(_current))
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget)
