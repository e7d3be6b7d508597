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
def user(qtbot, pools, tmp_path, monkeypatch):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    window = MainWindow(pools)
    qtbot.addWidget(window)
    window.resize(1366, 768)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    return User(qtbot, window, monkeypatch)


@pytest.fixture
def showcase(user, samples):
    """The user, with the showcase open."""
    return user.open(samples / "supply-agreement.pdf")
