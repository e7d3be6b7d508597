"""The program's entry point. It starts a worker before it imports the rest, so that both load at the same time."""

import gc
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from inspector.workers.process import spare_worker


def head_start(words: Sequence[str]) -> AbstractContextManager[None]:
    """Start a worker on the imports that this command line will probably need."""
    gc.disable()  # Imports make many objects and no garbage. Each command turns the collector on again.
    if not (sys.stdout and sys.stderr):
        return nullcontext()  # The worker's pipes would get the numbers of the closed streams.
    modules = ["inspector.pipeline.tasks"]
    if any(word.lower().endswith(".pdf") for word in words):
        modules.append("inspector.formats.pdf.reader")
    return spare_worker(modules)


def main() -> int:
    with head_start(sys.argv[1:]):
        from inspector import cli

        status = cli.main()
    gc.freeze()  # Python would search all objects for garbage once more as it exits.
    return status


if __name__ == "__main__":
    sys.exit(main())
