import pytest
from PySide6.QtCore import QSettings

from inspector.gui.state.loader import WorkerPools
from inspector.gui.window import MainWindow
from inspector.workers import Pool
from tests.gui.user import User


@pytest.fixture(scope="session")
def pools():
    """One reading worker, so that a test knows which process does the work."""
    pools = WorkerPools()
    pools.extraction = Pool(1)
    yield pools
    pools.close()


@pytest.fixture
def start(qtbot, pools, tmp_path, monkeypatch):
    """A function that starts the program without arguments, and gives its user."""
    for kind in QSettings.Format.IniFormat, QSettings.Format.NativeFormat:
        QSettings.setPath(kind, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))

    def start():
        window = MainWindow(pools)
        qtbot.addWidget(window)
        window.resize(1366, 768)
        window.tabs.restore()
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        window.tab.focus_screen()
        return User(qtbot, window, monkeypatch)

    return start


@pytest.fixture
def user(start):
    return start()


@pytest.fixture
def restart(start):
    def restart(user, meanwhile=lambda: None):
        user.window.close()
        meanwhile()
        return start()

    return restart


@pytest.fixture
def showcase(user, samples):
    """The user, with the showcase open."""
    return user.open(samples / "supply-agreement.pdf")
