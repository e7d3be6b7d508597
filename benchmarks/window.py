"""Times the real window: the first page, the longest pause of the event loop, and cancel.

    python benchmarks/window.py R-exts.pdf      # these files, and the launch with the first of them
    python benchmarks/window.py --large         # generated inputs of the largest sizes
    python benchmarks/window.py --review        # deciding on 10,000 findings, in a document and in a folder
    python benchmarks/window.py --leak FILE     # memory while the file is opened a hundred times

Use a real display or `xvfb-run`. A pause is the gap between two ticks of a 1 ms timer. Beside each stands the CPU
time that the window's process, and then its thread alone, spent in its worst gap, which says more on a busy machine.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_PATIENCE_SECONDS = 1800
_STEPS = 40


def until(condition):
    """Run the event loop until the condition holds, and return the seconds that took."""
    from PySide6.QtCore import QEventLoop, QTimer

    start, loop, poll = time.perf_counter(), QEventLoop(), QTimer()
    poll.timeout.connect(lambda: condition() and loop.quit())
    poll.timeout.connect(lambda: time.perf_counter() - start > _PATIENCE_SECONDS and loop.exit(1))
    poll.start(4)
    gave_up = loop.exec()
    poll.stop()
    if gave_up:
        sys.exit("The window never got there.")
    return time.perf_counter() - start


def rest(seconds):
    end = time.perf_counter() + seconds
    until(lambda: time.perf_counter() > end)


def first_page_shown(window):
    """Its text has been read and, where there are pages, its picture has arrived."""
    contents = window.tab.session.contents
    if not contents or not contents.pages:
        return bool(contents)
    return bool(contents.pages[0].verdict and window.tab.workspace.page.view.images.whole)


def _clocks():
    return time.perf_counter(), time.process_time(), time.thread_time()


class Pauses:
    """Prints the longest gap of the event loop within the block."""

    def __init__(self, name):
        from PySide6.QtCore import Qt, QTimer

        self._name, self._timer = name, QTimer()
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._wall = self._cpu = self._thread = 0

    def _tick(self):
        last, self._last = self._last, _clocks()
        wall, cpu, thread = (now - before for now, before in zip(self._last, last, strict=True))
        self._wall, self._cpu = max(self._wall, wall), max(self._cpu, min(cpu, wall))
        self._thread = max(self._thread, thread)

    def __enter__(self):
        self._last = _clocks()
        self._timer.start(1)

    def __exit__(self, *_):
        rest(0.1)
        self._timer.stop()
        spent = f"CPU {self._cpu * 1000:.0f} ms, thread {self._thread * 1000:.0f} ms"
        print(f"  longest pause, {self._name:<10} {self._wall * 1000:6.0f} ms   ({spent})")


def repeat(action, times=_STEPS):
    for step in range(times):
        action(step)
        rest(0.02)


def resident_megabytes():
    import psutil

    me = psutil.Process()
    return [sum(one.memory_info().rss for one in group) / 1e6 for group in ([me], [me, *me.children(recursive=True)])]


def measure(window, path):
    session, panes, find_box = window.tab.session, window.tab.workspace, window.tab.find_box
    text = panes.tabs.view
    print(path.name)
    with Pauses("loading"):
        start = time.perf_counter()
        window.tab.open(path)
        until(lambda: first_page_shown(window) or session.error)
        print(f"  first page {time.perf_counter() - start:21.2f} s")
        until(lambda: not session.progress)
        print(f"  whole file {time.perf_counter() - start:21.2f} s")
    if session.error:
        sys.exit(session.error.message)
    with Pauses("scrolling"):
        panes.parts.toggle(0)
        repeat(lambda _: text.scroll_by(text.height()))
        for bar in text.verticalScrollBar(), panes.parts.verticalScrollBar():
            repeat(lambda step, bar=bar: bar.setValue(bar.maximum() * (step + 1) // _STEPS))
    with Pauses("finding"):
        for query in "e", "invoice", "no such words":
            find_box.query_edit.setText(query)
            until(lambda: find_box.count.text() not in ("", "Searching…"))
            repeat(lambda _: find_box.step(1), 5)
        find_box.query_edit.clear()
    with Pauses("zooming"):
        repeat(lambda step: panes.zoom(1.2 if step < 10 else 1 / 1.2), 15)
        until(lambda: not session.renderer.busy)
        panes.zoom(None)
    print(f"  memory, all processes {resident_megabytes()[1]:10.0f} MB")
    measure_tabs(window)
    with Pauses("closing"):
        window.tab.close_document()
        rest(3)
    window.tab.open(path)
    until(lambda: session.contents or not session.progress)
    if session.progress:
        start = time.perf_counter()
        window.tab.cancel()
        until(lambda: not session.progress)
        print(f"  cancel {time.perf_counter() - start:25.2f} s")
    window.tab.close_document()
    rest(2)


def measure_tabs(window):
    """Compare is with the document's own text, less a stretch from its middle."""
    tabs, text = window.tab.workspace.tabs, window.tab.session.contents.document.text
    with tempfile.TemporaryDirectory() as scratch:
        (cut := Path(scratch, "cut.txt")).write_text(text[: len(text) // 2] + text[len(text) // 2 + 500 :], "utf-8")
        tabs.compare.compare_with(str(cut))
        for tab in tabs.markdown, tabs.chunks, tabs.compare:
            with Pauses(tab.view.accessibleName()):
                tabs.setCurrentWidget(tab.parentWidget())
                print(f"  {tab.view.accessibleName():<10} {until(lambda tab=tab: not tab.task.busy):21.2f} s")
                if not tab.view.row_model:
                    print(f"  {tab.message.text()}")
                bar = tab.view.verticalScrollBar()
                repeat(lambda step, bar=bar: bar.setValue(bar.maximum() * (step + 1) // _STEPS))
                repeat(lambda _: window.tab.workspace.step(1), 2)
    tabs.setCurrentIndex(0)


def launch(path):
    """Start as the program does, and print the time at which the first page shows."""
    from inspector.__main__ import head_start

    with head_start([path]):
        from inspector.gui.app import running_window

        with running_window(path) as window:
            until(lambda: first_page_shown(window))
            window.repaint()
            print(time.time())


def measure_deciding(window, table, dismissed):
    """`dismissed` gives the number of dismissed findings that the window shows."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from inspector.gui.review.deciding import decide
    from inspector.review import ReviewState

    log, bar = window.tabs.decision_log, table.verticalScrollBar()
    with Pauses("the list"):
        table.selectRow(0)
        QTest.keyClick(table, Qt.Key.Key_Right)
        repeat(lambda step: bar.setValue(bar.maximum() * (step + 1) // _STEPS))
        QTest.keyClick(table, Qt.Key.Key_End)
    with Pauses("one"):
        decide(log, table, ReviewState.DISMISSED)
        print(f"  dismissing a row {until(dismissed):15.2f} s")
        log.undo()
        until(lambda: not dismissed())
    with Pauses("all"):
        table.selectAll()
        decide(log, table, ReviewState.DISMISSED)
        print(f"  dismissing all {until(dismissed):17.2f} s   ({dismissed():,} findings)")
        log.undo()
        until(lambda: not dismissed())
    with Pauses("F8"):
        repeat(lambda _: window.tab.step(1))
        until(lambda: not window.tab.session.progress)


def measure_review(window, document, folder):
    tab = window.tab
    print(document.name)
    with Pauses("loading"):
        tab.open(document)
        until(lambda: tab.session.ready)
    measure_deciding(window, tab.workspace.warnings, lambda: tab.session.contents.findings.counts.dismissed)
    print(folder.name)
    tab.open(folder)
    rest(0.5)
    table = tab.folder.table
    with Pauses("scanning"):
        until(lambda: tab.folder.ready and table.listing.overview.complete)
    measure_deciding(window, table, lambda: table.listing.review.counts.dismissed)


def measure_launch(path, runs=5):
    times = []
    for _ in range(runs):
        start = time.time()
        shown = subprocess.run([sys.executable, __file__, "--launch", path], capture_output=True, check=True).stdout
        times.append(float(shown) - start)
    print(f"launch to the first page of {path.name}: {statistics.median(times):.2f} s (median of {runs})")


def measure_leak(window, path):
    for done in range(1, 101):
        window.tab.open(path)
        until(lambda: not window.tab.session.progress and not window.tab.session.renderer.busy)
        if done in (10, 50, 100):
            rest(2)
            print(
                "after {} times: the window has {:.0f} MB, all processes {:.0f} MB".format(done, *resident_megabytes())
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--large", nargs="*", metavar="NAME", help="the generated inputs, or those of these names")
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "inspector-benchmark-inputs"))
    parser.add_argument("--review", action="store_true", help="decide on 10,000 findings")
    parser.add_argument("--leak", type=Path, metavar="FILE")
    parser.add_argument("--launch", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    os.environ["XDG_CONFIG_HOME"] = str(arguments.folder / "settings")
    data = tempfile.TemporaryDirectory()  # No run may find the decisions or the recognised text of another.
    os.environ["XDG_DATA_HOME"] = data.name
    if arguments.launch:
        launch(arguments.launch)
        return

    from inspector.gui.app import running_window
    from inspector.gui.requirements import missing_requirement

    if message := missing_requirement():
        sys.exit(message)
    if files := arguments.files:
        measure_launch(files[0])
    if arguments.large is not None:
        from window_inputs import BUILDERS, build

        files += [build(arguments.folder, name) for name in arguments.large or BUILDERS]
    with running_window() as window:
        rest(3)
        for path in files:
            measure(window, path)
        if arguments.review:
            from window_inputs import REVIEWED, build

            measure_review(window, *(build(arguments.folder, name) for name in REVIEWED))
        if arguments.leak:
            measure_leak(window, arguments.leak)


if __name__ == "__main__":
    main()
