"""One child process, seen from its parent.

It is a fresh interpreter that speaks pickle over its standard streams. Unlike a `multiprocessing` child it never
imports the caller's main module, so notebooks and scripts without a `__main__` guard are safe.
"""

from __future__ import annotations

import contextlib
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence

from inspector.lazy_imports import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

    from inspector.workers.calls import Reply

# Imports make many objects and no garbage, so `serve` turns the collector on only after them.
_CHILD_PROGRAM = "import gc; gc.disable(); from inspector.workers.child import serve; serve()"
_ENVIRONMENT = {
    # The pool already has a process for each core.
    "OMP_NUM_THREADS": "1",
    "OMP_THREAD_LIMIT": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
}
# In a group of its own, a child gets no Ctrl+C, and a kill takes its own children too.
_OWN_PROCESS_GROUP: dict[str, Any]
if sys.platform == "win32":
    _OWN_PROCESS_GROUP = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS}
else:
    _OWN_PROCESS_GROUP = {"process_group": 0}


class WorkerProcess:
    """On Linux a child dies with the thread that made it, so make it on one that outlives it."""

    def __init__(self, modules: Sequence[str] = ()) -> None:
        """It imports these modules while it waits for its first task."""
        # The working folder may be a folder of untrusted files: nothing is imported from it.
        path = os.pathsep.join(entry for entry in sys.path if entry)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _CHILD_PROGRAM, str(os.getpid()), *modules],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("INSPECTOR_DEBUG") else subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT | {"PYTHONPATH": path},
            **_OWN_PROCESS_GROUP,
        )
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._killed = False
        self._interpreter: int | None = None  # Its process id. On Windows a venv's `python` only launches it.
        self.idle_since = 0.0  # Its pool sets this.

    @property
    def alive(self) -> bool:
        return not self._killed and self._process.poll() is None

    def send(self, message: object) -> None:
        self._requests.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
        self._requests.flush()

    def receive(self) -> Reply:
        if self._interpreter is None:
            self._interpreter = pickle.load(self._replies)
        reply: Reply = pickle.load(self._replies)
        return reply

    def memory(self, with_programs: bool = False) -> int:
        """Its resident size in bytes. Adding the programs that it has started means scanning all processes."""
        import psutil

        size = 0
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(self._interpreter or self._process.pid)
            size = process.memory_info().rss
            for program in process.children(recursive=True) if with_programs else ():
                used = program.memory_info()
                size += used.rss - getattr(used, "shared", 0)  # A browser's many processes share most of theirs.
        return size

    def kill(self) -> None:
        """Safe on any thread."""
        if self._killed:
            return
        self._killed = True
        if sys.platform == "win32":
            from pathlib import Path

            # A bare name would be looked for in the working folder first.
            taskkill = Path(os.environ["SYSTEMROOT"], "System32", "taskkill.exe")
            command = [str(taskkill), "/F", "/T", "/PID", str(self._process.pid)]
            subprocess.run(command, capture_output=True, check=False, creationflags=subprocess.CREATE_NO_WINDOW)
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> int:
        """Kill it, wait for it, and return its exit status."""
        self.kill()
        with contextlib.suppress(OSError):
            self._requests.close()
        self._replies.close()
        return self._process.wait()


_spares: list[WorkerProcess] = []


@contextlib.contextmanager
def spare_worker(modules: Sequence[str]) -> Iterator[None]:
    """Start a child now, for the first pool that needs one within this block."""
    with contextlib.suppress(OSError):  # The pool tries again, and reports the cause.
        _spares.append(WorkerProcess(modules))
    try:
        yield
    finally:
        with contextlib.suppress(IndexError):
            _spares.pop().close()


def new_worker() -> WorkerProcess:
    """The spare child if there is one, or else one that starts now."""
    try:
        return _spares.pop()
    except IndexError:
        return WorkerProcess()
