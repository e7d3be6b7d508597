"""Makes the screenshots of the README and the docs from the real window.

xvfb-run -s "-screen 0 1600x1000x24 -dpi 96" python resources/make_screenshots.py
"""

import os
import shutil
import tempfile
from pathlib import Path

import pypdf
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QColor, QPainter

from inspector.gui import theme
from inspector.gui.app import running_window
from inspector.gui.resources import SAMPLES, SHOWCASE
from inspector.gui.review.deciding import decide
from inspector.gui.state.display_text import Cursor
from inspector.gui.state.location import Location
from inspector.gui.tabs.text_tabs import TextTab
from inspector.review import ReviewState

FOLDER = Path(__file__).parent / "screenshots"


def wait(condition):
    while True:
        loop = QEventLoop()
        QTimer.singleShot(300, loop.quit)
        loop.exec()
        if condition():
            return


def save(window, name):
    window.tab.status.message.clear()
    window.grab().save(str(FOLDER / f"{name}.png"))


def shoot(window, name):
    session, tab = window.tab.session, window.tab.workspace.tabs.front_pane
    wait(lambda: session.ready and tab.view.row_model and not session.renderer.busy)
    save(window, name)


def select(window, page, words):
    """Turn to a page and select the first word of the block that starts so."""
    view, blocks = window.tab.workspace.tabs.text.view, window.tab.session.contents.parts[page - 1].blocks
    block = next(at for at, one in enumerate(blocks) if "".join(run.text for run in one.runs).startswith(words))
    window.tab.session.go(Location(page - 1))
    window.tab.session.go(view.location_of(Cursor(page - 1, block)))


def show_the_showcase(window):
    wait(lambda: window.tab.session.ready)
    window.tab.workspace.parts.toggle(3)
    select(window, 4, "The buyer")
    for appearance, name in ("Dark", "window-dark"), ("Light", "window"):
        theme.apply(appearance)
        shoot(window, name)


def debug_a_pipeline(window, scratch):
    panes, session = window.tab.workspace, window.tab.session
    output = scratch / "pipeline.txt"
    output.write_text("\n".join(page.extract_text() for page in pypdf.PdfReader(SHOWCASE).pages), encoding="utf-8")
    session.go(Location(8))
    panes.facts.setCurrentWidget(panes.selection)
    panes.lists.setCurrentWidget(panes.fonts)
    panes.fonts.selectRow(0)
    select(window, 9, "The supplier")
    shoot(window, "fonts")
    panes.lists.setCurrentWidget(panes.warnings)
    panes.facts.setCurrentWidget(panes.metadata)
    panes.banner.button.click()
    session.go(Location(5))
    shoot(window, "recognised")
    panes.tabs.show_tab(TextTab.COMPARE)
    panes.tabs.compare.compare_with(str(output))
    wait(lambda: panes.tabs.compare.compared)
    session.go(Location(8))
    panes.step(1)
    shoot(window, "compare")
    panes.tabs.show_tab(TextTab.CHUNKS)
    panes.tabs.chunks.size_box.setValue(300)
    panes.tabs.chunks.overlap_box.setValue(100)
    wait(lambda: panes.tabs.chunks.chunks and not panes.tabs.chunks.task.busy)
    session.go(Location(2))
    shoot(window, "chunks")


def review_a_folder(window, scratch):
    """Decide on the first files of a folder of the samples."""
    shutil.copytree(SAMPLES, inbox := scratch / "inbox")
    window.tabs.close_current()
    window.tab.open(inbox)
    table, log = window.tab.folder.table, window.tabs.decision_log
    wait(lambda: window.tab.folder.ready and table.listing.overview.complete)
    for row, state in (0, ReviewState.CONFIRMED), (1, ReviewState.CONFIRMED), (5, ReviewState.DISMISSED):
        before = table.listing.review.counts
        table.selectRow(row)
        decide(log, table, state)
        wait(lambda before=before: table.listing.review.counts != before)
    table.selectRow(2)
    save(window, "review")


def offer_a_repair(window):
    """The dialog is a window of its own, so it is drawn over the picture of the main one."""
    window.tab.open(SHOWCASE, Location(3))
    wait(lambda: window.tab.session.ready and not window.tab.session.renderer.busy)
    picture = window.grab()
    window.tab.repair()
    dialog = window.tab.repairs.dialog
    wait(dialog.isVisible)
    area = dialog.rect()
    area.moveCenter(window.rect().center())
    with QPainter(picture) as painter:
        painter.fillRect(picture.rect(), QColor(0, 0, 0, 70))
        painter.drawPixmap(area, dialog.grab())
    picture.save(str(FOLDER / "repair.png"))
    dialog.reject()


def main():
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = scratch
        with running_window(str(SHOWCASE)) as window:
            window.resize(1440, 900)
            show_the_showcase(window)
            offer_a_repair(window)
            debug_a_pipeline(window, Path(scratch))
            review_a_folder(window, Path(scratch))


if __name__ == "__main__":
    main()
