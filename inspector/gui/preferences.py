"""What the window remembers between runs."""

from __future__ import annotations

from collections.abc import Iterable

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QMainWindow, QSplitter

from inspector.intake import without_credentials

_RECENT_FILES = 8


class Preferences:
    def __init__(self) -> None:
        self._store = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "document-inspector", "window")

    @property
    def appearance(self) -> str:
        return str(self._store.value("appearance", "System"))

    @appearance.setter
    def appearance(self, name: str) -> None:
        self._store.setValue("appearance", name)

    @property
    def recent(self) -> list[str]:
        """The newest first. Names are kept as bytes, since not every file's name is valid Unicode."""
        stored = self._bytes("recent").data()
        return [name for name in bytes(stored).decode("utf-8", "surrogatepass").split("\0") if name]

    def remember(self, location: str | None) -> None:
        """Put a file first among the recent ones, without an address's credentials. None clears the list."""
        names = list(dict.fromkeys([without_credentials(location), *self.recent]))[:_RECENT_FILES] if location else []
        self._store.setValue("recent", QByteArray("\0".join(names).encode("utf-8", "surrogatepass")))

    def restore_layout(self, window: QMainWindow, splitters: Iterable[QSplitter]) -> None:
        window.restoreGeometry(self._bytes("geometry"))
        for splitter in splitters:
            splitter.restoreState(self._bytes(f"splitters/{splitter.objectName()}"))

    def save_layout(self, window: QMainWindow, splitters: Iterable[QSplitter]) -> None:
        self._store.setValue("geometry", window.saveGeometry())
        for splitter in splitters:
            self._store.setValue(f"splitters/{splitter.objectName()}", splitter.saveState())
        self._store.sync()

    def _bytes(self, key: str) -> QByteArray:
        value = self._store.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()
