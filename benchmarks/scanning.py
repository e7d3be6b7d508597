"""Times `inspector scan` on many small files and on PDFs, and the window's table on the largest catalogue.

python benchmarks/scanning.py [--files 1000 10000 100000] [--pdfs FOLDER]
"""

import argparse
import os
import random
import shutil
import tempfile
import time
from pathlib import Path

import timing

from inspector.corpus.catalogue import open_catalogue
from inspector.corpus.summary import overview

WORDS = """the buyer seller pays each invoice within thirty days of its receipt by finance office late payments bear
interest at rate below and supplier may hold further deliveries until account is settled either party can end this
agreement with three months written notice goods remain our property""".split()  # noqa: SIM905


def make_files(folder, number):
    """Text files of about 1 kB, all different, in 20 folders."""
    chance = random.Random(number)
    for group in range(20):
        (folder / f"group-{group}").mkdir(parents=True)
    for at in range(number):
        paragraphs = (" ".join(chance.choices(WORDS, k=40)).capitalize() + "." for _ in range(4))
        (folder / f"group-{at % 20}" / f"note-{at}.txt").write_text(f"Note {at}\n\n" + "\n\n".join(paragraphs))


def scan(folder, output, *options):
    return timing.run([*timing.INSPECTOR, "scan", folder, "--output", output, *options], watch_memory=True)


def time_table(output):
    """The longest pause of the event loop, and the wait for the result, in each use of the folder view."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication, QLineEdit, QTableView

    from inspector.gui import theme
    from inspector.gui.folder import FolderView
    from inspector.gui.folder.background import CatalogueLister
    from inspector.gui.state.decision_log import DecisionLog

    application = QApplication([])
    view, listings = FolderView(DecisionLog(application)), []
    theme.apply("Light")
    view.resize(1366, 700)
    view.show()
    application.processEvents()
    table, field = view.findChild(QTableView), view.findChild(QLineEdit)
    view.findChild(CatalogueLister).listed.connect(listings.append)

    def measure(name, steps, listed=True):
        listings.clear()
        start, pause, steps = time.perf_counter(), 0, list(steps)
        while steps or (listed and not listings):
            before = time.perf_counter()
            if steps:
                steps.pop(0)()
            application.processEvents()
            application.processEvents()
            pause = max(pause, time.perf_counter() - before)
            time.sleep(0.002)
        print(f"table: {name:<27}{time.perf_counter() - start:8.2f} s   longest pause {pause * 1000:.0f} ms")

    def jumps():
        bar = table.verticalScrollBar()
        return (lambda at=at: bar.setValue(bar.maximum() * at // 50) for at in range(50))

    measure("open", [lambda: view.open(output)])
    measure("scroll, 50 jumps", jumps(), listed=False)
    measure("sort", [lambda: table.horizontalHeader().setSortIndicator(6, Qt.SortOrder.DescendingOrder)])
    measure("search, all files match", [lambda: field.setText("invoice")])
    measure("scroll the matches, 50 jumps", jumps(), listed=False)
    view.shutdown()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, nargs="*", default=[1000, 10_000, 100_000], help="numbers of small files")
    parser.add_argument("--pdfs", type=Path, help="a folder whose PDFs are scanned with one job and with two")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if arguments.pdfs:
            (scratch / "pdfs").mkdir()
            for at, path in enumerate(sorted(arguments.pdfs.rglob("*.pdf"))):
                shutil.copy(path, scratch / "pdfs" / f"{at}.pdf")
            one, two = (scan(scratch / "pdfs", scratch / jobs, "--ocr", "never", "--jobs", jobs) for jobs in "12")
            timing.show("PDFs, one job", one)
            timing.show("PDFs, two jobs", two)
            with open_catalogue(scratch / "2") as catalogue:
                totals = overview(catalogue).totals
            print(f"Two jobs are {one.seconds / two.seconds:.2f} times as fast, on {totals.pages} pages.")
        for number in arguments.files:
            folder, output = scratch / f"{number}-files", scratch / f"{number}-output"
            make_files(folder, number)
            timing.show(f"{number:,} small files", scan(folder, output))
            timing.show(f"{number:,} small files, unchanged", scan(folder, output))
        if arguments.files:
            time_table(output)


if __name__ == "__main__":
    main()
