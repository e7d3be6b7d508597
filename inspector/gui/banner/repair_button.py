"""The button that offers a repaired copy."""

from __future__ import annotations

from PySide6.QtWidgets import QPushButton, QWidget

from inspector.gui.state.session import Session


class RepairButton(QPushButton):
    """It is there only while the document has an open finding that a repair can mend."""

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__("Save a repaired copy…", parent)
        self._session = session
        self.is_offered = False
        self.setAutoDefault(True)
        session.contents_changed.connect(self._refresh)
        session.progress_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        contents = self._session.contents if self._session.ready else None
        self.is_offered = bool(contents and any(one.id not in contents.dismissed for one in contents.mendable))
        self.setVisible(self.is_offered)
