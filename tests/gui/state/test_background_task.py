import threading

import pytest
from PySide6.QtCore import QObject

from inspector.gui.state.background_task import BackgroundTask
from inspector.gui.state.failures import error_text


@pytest.fixture
def task(qtbot):
    parent = QObject()
    yield (task := BackgroundTask(parent))
    task.shutdown()


def test_a_new_request_waits_for_the_old_one_and_silences_it(task, qtbot):
    started, log, heard = threading.Event(), [], []

    def old(token):
        task.post(token, heard.append, "progress of the old")
        started.set()
        token.wait()
        log.append("old stopped")
        return "old"

    task.start(old, heard.append)
    started.wait()
    task.start(lambda _: log.append("new started") or "new", heard.append)
    qtbot.waitUntil(lambda: not task.busy)
    assert (log, heard) == (["old stopped", "new started"], ["new"])


def test_a_failure_is_reported_with_its_cause(task, qtbot, tmp_path):
    with qtbot.waitSignal(task.failed) as failure:
        task.start(lambda _: (tmp_path / "gone").read_text(), pytest.fail)
    assert (error_text(failure.args[0]), task.busy) == ("No such file or directory.", False)
