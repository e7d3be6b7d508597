"""The loop that runs in a child process."""

from __future__ import annotations

import contextlib
import gc
import importlib
import os
import pickle
import signal
import sys
import threading
import time

from inspector.model import DocumentExtractionError
from inspector.workers.calls import Reply, ReplyKind, call, own_errors

_PR_SET_PDEATHSIG = 1
# Workers fill every core, and the window must still get one at once.
_NICENESS = 5
# Parsers make millions of small objects and few cycles; the default of 700 spends a third of the time collecting.
_COLLECT_AFTER = 100_000
_PARENT_CHECK_SECONDS = 0.5  # How long a child may outlive its parent where the kernel does not end it.


def _die_with(parent: int) -> None:
    if sys.platform == "linux":
        import ctypes

        # The kernel does the killing, so this holds while a parser hangs with the GIL.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)
    else:
        threading.Thread(target=_exit_after_parent, args=[parent], daemon=True).start()


def _exit_after_parent(parent: int) -> None:
    import psutil

    while psutil.pid_exists(parent):
        time.sleep(_PARENT_CHECK_SECONDS)
    os._exit(1)


def serve() -> None:
    _die_with(int(sys.argv[1]))
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # The reply pipe stays open until the process ends, so that the parent reads the true exit status.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", closefd=False)
    # Libraries print, and programs that they start may read: neither may touch the two pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def reply(kind: ReplyKind, value: object) -> None:
        replies.write(pickle.dumps(Reply(kind, value), pickle.HIGHEST_PROTOCOL))
        replies.flush()

    pickle.dump(os.getpid(), replies)
    replies.flush()
    with contextlib.suppress(Exception):  # The task that needs the module reports the cause.
        for module in sys.argv[2:]:
            importlib.import_module(module)
    gc.freeze()
    gc.set_threshold(_COLLECT_AFTER)
    gc.enable()
    while requests.peek(1):
        function, arguments = pickle.load(requests)
        try:
            with own_errors():  # A result may be too large or too deep to send.
                reply(ReplyKind.RESULT, call(function, arguments, lambda item: reply(ReplyKind.ITEM, item)))
        except DocumentExtractionError as error:
            reply(ReplyKind.ERROR, error)
