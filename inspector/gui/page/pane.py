"""The page with the switches for its overlays."""

from __future__ import annotations

import functools

from PySide6.QtWidgets import QToolButton, QWidget

from inspector.gui import theme
from inspector.gui.page.view import Overlay, PageView
from inspector.gui.state.session import Session
from inspector.gui.widgets import CheckBox, Label, bar, column


class PagePane(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.view = PageView(session)
        self.check_boxes = {name: CheckBox(name) for name in Overlay}
        for name, check_box in self.check_boxes.items():
            check_box.setFont(theme.font(0.95))
            check_box.setChecked(name in self.view.overlays)
            check_box.toggled.connect(functools.partial(self.view.show_overlay, name))
        self.number, self.fit = Label(scale=0.95, muted=True), QToolButton()
        self.fit.setFont(theme.font(0.95))
        self.fit.setToolTip("Fit the page to the pane's width (Ctrl+0)")
        self.fit.clicked.connect(lambda: self.view.zoom(None))
        self.setLayout(column(bar(*self.check_boxes.values(), None, self.number, self.fit), self.view))
        for signal in session.contents_changed, session.location_changed, self.view.zoomed:
            signal.connect(self._refresh)

    def _refresh(self) -> None:
        contents, page, percent = self._session.contents, self.view.page, self.view.percent
        self.number.setText(f"{page.number:,} / {len(contents.pages):,}" if contents and page else "")
        self.number.setMinimumWidth(self.number.sizeHint().width())
        self.fit.setText(f"{percent}%" if percent else "Fit width")
