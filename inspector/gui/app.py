"""Starting the window. The workers start on the document first, and go on while Qt is being imported."""

from __future__ import annotations

import contextlib
import gc
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from inspector.formats import REGISTRY
from inspector.gui.state.loader import OPTIONS, DocumentLoader, WorkerPools, with_ocr_cache
from inspector.gui.state.memory import GarbageCollector

if TYPE_CHECKING:
    from inspector.gui.window import MainWindow

# One paint takes the GIL many times, and waits this long each time that another thread holds it.
_SWITCH_SECONDS = 0.0002
# How often garbage is collected. The timer also lets Python handle signals such as Ctrl+C.
_COLLECT_MS = 100


def _is_document(path: Path) -> bool:
    """Whether this is a file with a document's extension. The window examines any other path once it is up."""
    return any(path.suffix.lower() in kind.extensions for kind in REGISTRY) and os.path.isfile(path)  # noqa: PTH113


def _end_launch_with_first_page(window: MainWindow, pools: WorkerPools) -> None:
    session, page = window.tab.session, window.tab.workspace.page

    def check() -> None:
        if (
            page.view.images.whole
            or page.view.images.failure
            or session.error
            or (session.contents and page.isHidden())
        ):
            pools.end_launch()

    page.view.images.updated.connect(check)
    session.progress_changed.connect(check)
    check()


@contextlib.contextmanager
def running_window(*paths: str) -> Iterator[MainWindow]:
    """Show the window on these files, or else on those of the last run. It ends with the block, as do its workers."""
    gc.disable()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with contextlib.closing(WorkerPools()) as pools:
        started = None
        if paths and _is_document(Path(paths[0])):
            pools.begin_launch()
            started = DocumentLoader(str(Path(paths[0]).absolute()), with_ocr_cache(OPTIONS), pools)
        else:
            pools.warm_up()

        from PySide6.QtWidgets import QApplication

        from inspector.gui.widgets import timer
        from inspector.gui.window import MainWindow

        if not QApplication.instance():
            QApplication(["inspector"])
        QApplication.setApplicationName("Document Inspector")
        QApplication.setDesktopFileName("document-inspector")
        window, collector = MainWindow(pools), GarbageCollector()
        timer(window, _COLLECT_MS, collector.collect, repeat=True).start()
        window.tabs.open(*paths, started=started) if paths else window.tabs.restore()
        if not window.tab.has_content():
            window.tab.workspace.grab()  # Load styles and fonts now, or they would delay the first document.
        window.show()
        window.tab.focus_screen()
        _end_launch_with_first_page(window, pools)
        try:
            yield window
        finally:
            window.close()


def launch(paths: Sequence[str]) -> int:
    with running_window(*paths):
        from PySide6.QtWidgets import QApplication

        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, lambda received, _: QApplication.exit(128 + received))
        return QApplication.exec()
