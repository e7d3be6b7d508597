"""The Text tab."""

from __future__ import annotations

import functools
from dataclasses import replace

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from inspector.gui.state.loader import DocumentLoader
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.gui.state.suggested_actions import suggestion_for
from inspector.gui.state.thumbnail import thumbnail
from inspector.gui.text.blocks import PICTURE_HEIGHT
from inspector.gui.text.row_model import RowOptions
from inspector.gui.text.scroller import LARGEST_ZOOM
from inspector.gui.text.view import TextView
from inspector.gui.widgets import TYPING_PAUSE_MS, CheckBox, bar, column, line_edit, timer
from inspector.model import Layer

# This many pictures are cached, which is more than fit on a screen.
_KEPT_PICTURES = 24
_PICTURE_WIDTH = 900  # Pixels. The pane is seldom wider.


def follow_scrolling(session: Session, view: TextView) -> None:
    """Once the selected part has been scrolled out of sight, select the one in view, so that the page pane follows."""
    parts = [visible.row_index.part for visible in view.rows()]
    if parts and session.location.part not in parts:
        session.go(Location(parts[len(parts) // 2]), view, remember=False)


class TextPane(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._ready = session, False
        self._pictures: dict[str, QImage | None] = {}
        self._pictures_of: DocumentLoader | None = None
        self.view = TextView("Text", RowOptions(functools.partial(suggestion_for, session), self._picture))
        self.selector = line_edit("Try a CSS selector or XPath for the content")
        self.boilerplate = CheckBox("Include boilerplate")
        self._web_bar = bar(self.selector, self.boilerplate)
        self._web_bar.hide()
        self.setLayout(column(self._web_bar, self.view))
        self._typing = timer(self, TYPING_PAUSE_MS, self._try_selector)
        self.selector.textEdited.connect(lambda: self._typing.start())
        self.boilerplate.clicked.connect(lambda wanted: session.include(Layer.FURNITURE, wanted))
        self.view.location_picked.connect(lambda location, clicked: session.go(location, self.view, remember=clicked))
        self.view.scrolled.connect(lambda: follow_scrolling(session, self.view))
        self.view.redaction_clicked.connect(session.toggle_revealed)
        self.view.selection_changed.connect(lambda: session.select_text(self.view.selection, self.view))
        session.text_selected.connect(self._follow_selected_text)
        session.document_opened.connect(self._reset)
        session.contents_changed.connect(self._fill)
        session.location_changed.connect(
            lambda origin: self.view.show_location(session.location, origin is not self.view)
        )
        session.progress_changed.connect(self._update_buttons)

    def _reset(self) -> None:
        self.view.set_contents(None)
        self.selector.setText(", ".join(self._session.options.select))
        self._typing.stop()
        self._web_bar.hide()

    def _fill(self) -> None:
        session = self._session
        assert session.contents
        if session.loader is not self._pictures_of:
            self._pictures, self._pictures_of = {}, session.loader
        self._web_bar.setVisible(session.contents.document.metadata.kind == "html")
        self.view.set_contents(session.contents, session.view_options)
        self.view.show_location(session.location, scroll=False)

    def _follow_selected_text(self, origin: object) -> None:
        if origin is not self.view and (span := self._session.selected_text):
            self.view.select(span.start, span.stop)

    def _update_buttons(self) -> None:
        self.boilerplate.setChecked(Layer.FURNITURE in self._session.options.include)
        if self._ready != self._session.ready:
            self._ready = self._session.ready
            if self._session.contents and self._session.contents.warnings:  # Their buttons come and go.
                self.view.refresh()

    def _try_selector(self) -> None:
        selector = self.selector.text().strip()
        self._session.reload(replace(self._session.options, select=(selector,) if selector else ()))

    def _picture(self, key: str) -> QImage | None:
        renderer, loader = self._session.renderer, self._session.loader
        if loader and key not in self._pictures:
            size = (round(side * self.devicePixelRatioF()) for side in (_PICTURE_WIDTH, PICTURE_HEIGHT * LARGEST_ZOOM))
            source, options, own_key = loader.extraction.picture_holder(key)
            renderer.request(
                f"picture {key}",
                renderer.image(source, options, thumbnail, own_key, *size),
                lambda rendered: self._keep(key, rendered.image),
                lambda _: self._keep(key, QImage()),
            )
            self._pictures[key] = None
            if len(self._pictures) > _KEPT_PICTURES:
                del self._pictures[oldest := next(iter(self._pictures))]
                renderer.cancel(f"picture {oldest}")
        return self._pictures.get(key)

    def _keep(self, key: str, image: QImage) -> None:
        self._pictures[key] = image
        self.view.viewport().update()
