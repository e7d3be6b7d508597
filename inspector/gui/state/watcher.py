"""Noticing that the open file has changed."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from inspector.gui.widgets import timer

# Programs save a file in several steps, so a change is reported only after this pause.
_SETTLE_MS = 300


class FileWatcher(QObject):
    changed = Signal()
    vanished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._path: Path | None = None
        self._seen: tuple[int, int] | None = None
        self._settle = timer(self, _SETTLE_MS, self._check)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._schedule_check)
        # Saving often replaces the file, which ends the watch on it. The watch on its folder goes on.
        self._watcher.directoryChanged.connect(self._schedule_check)

    def watch(self, path: Path | None) -> None:
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        self._path = path
        self._seen = self._size_and_time()
        if path and self._seen:
            self._watcher.addPaths([str(path), str(path.parent)])

    def _size_and_time(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat() if self._path else None
        except (OSError, ValueError):
            return None
        return (status.st_size, status.st_mtime_ns) if status else None

    def _schedule_check(self, path: str) -> None:
        if not self._settle.isActive() or Path(path) == self._path:  # Changes to other files must not delay the check.
            self._settle.start()

    def _check(self) -> None:
        if (stamp := self._size_and_time()) != self._seen:
            self._seen = stamp
            (self.changed if stamp else self.vanished).emit()
