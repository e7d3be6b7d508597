"""The page with the switches for its overlays."""

from __future__ import annotations

import functools

from PySide6.QtWidgets import QToolButton, QWidget

from inspector.gui import theme
from inspector.gui.page.scroller import Fit
from inspector.gui.page.view import Overlay, PageView
from inspector.gui.state.session import Session
from inspector.gui.widgets import CheckBox, Label, bar, column, icon_button


class PagePane(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.view = view = PageView(session)
        self.check_boxes = {name: CheckBox(name) for name in Overlay}
        for name, check_box in self.check_boxes.items():
            check_box.setFont(theme.font(0.95))
            check_box.setChecked(name in view.overlays)
            check_box.toggled.connect(functools.partial(view.show_overlay, name))
        self.number, self.fit = Label(scale=0.95, muted=True), QToolButton()
        self.fit.setFont(theme.font(0.95))
        self.fit.setToolTip("Fit the width (Ctrl+0) or the whole page (Ctrl+9)")
        self.fit.clicked.connect(lambda: view.zoom(Fit.PAGE if view.zoom_title == Fit.WIDTH else Fit.WIDTH))
        rotate = icon_button("Rotate right", "rotate-right", lambda: view.rotate(90))
        self._printed = Label("As LibreOffice lays it out", scale=0.95, muted=True)
        self.notice = Label("Redactions are shown as the file draws them.", scale=0.95, bold=True)
        self._notice_bar = bar(self.notice)
        controls = bar(self._printed, *self.check_boxes.values(), None, self.number, rotate, self.fit)
        self.setLayout(column(controls, self._notice_bar, view))
        for signal in view.page_changed, view.zoomed, view.pages.changed:
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        page, pages = self.view.page, self.view.pages
        self.number.setText(f"{page.number:,} / {pages.count:,}" if page else "")
        self.number.setMinimumWidth(self.number.sizeHint().width())
        self.fit.setText(self.view.zoom_title)
        self._notice_bar.setVisible(bool(page and page.revealed))
        self._printed.setVisible(pages.can_print)
        for check_box in self.check_boxes.values():
            check_box.setVisible(not pages.can_print)
