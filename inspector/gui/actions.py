"""Every command of the window, declared once: its menu, keys and icon, what it does, and when it can."""

from __future__ import annotations

import functools

from inspector.export import EXPORTS
from inspector.gui import theme
from inspector.gui.central import CentralWidget
from inspector.gui.commands import Command, Menu, ToolButton
from inspector.gui.exporter import Exporter
from inspector.gui.page.view import Overlay
from inspector.gui.state import suggested_actions
from inspector.gui.widgets import ZOOM_STEP
from inspector.model import Layer, Page

# The menu looks for redacted text in this many runs of a block. Beyond them, a click on the text reveals it.
_SEARCHED_RUNS = 5000


class Actions:
    def __init__(self, window: CentralWidget) -> None:
        self._window, self._session, self._panes = window, window.session, window.workspace
        self._exporter = Exporter(window.session, window)

    def menus(self) -> list[Menu]:
        about = Command("&About Document Inspector", self._window.dialogs.about)
        return [self._file(), self._edit(), self._view(), self._go(), self._tools(), Menu("&Help", [about])]

    def _has_document(self) -> bool:
        return self._window.currentWidget() is self._panes and self._session.contents is not None

    def _ready(self) -> bool:
        return self._has_document() and self._session.ready

    def _page(self) -> Page | None:
        return self._session.contents.page(self._session.location.part) if self._session.contents else None

    def _file(self) -> Menu:
        window, exporter = self._window, self._exporter

        def recent() -> list[Command | None]:
            paths = window.preferences.recent
            files = [Command(path.replace("&", "&&"), functools.partial(window.open, path)) for path in paths]
            return [*files, None, Command("Clear the list", window.forget_recent)]

        def export(name: str) -> None:
            exporter.export(EXPORTS[name], self._panes.tabs.chunks.options)

        def exports() -> list[Command | None]:
            if window.folder:
                return [Command("Quality report…", window.folder.save_report)]
            formats = [Command(f"{one.title}…", functools.partial(export, name)) for name, one in EXPORTS.items()]
            return [*formats, None, Command("HTML report…", exporter.report), Command("Pictures…", exporter.pictures)]

        return Menu(
            "&File",
            [
                Command(
                    "&Open…", window.dialogs.choose_file, "Ctrl+O", tool=ToolButton(1, "Open", "folder-open-outline")
                ),
                Command("Open &address…", window.dialogs.choose_address, "Ctrl+L"),
                Command(
                    "&Scan folder…",
                    window.dialogs.choose_folder,
                    "Ctrl+Shift+O",
                    tool=ToolButton(2, "Scan folder", "folder-search-outline"),
                ),
                Menu("Open &recent", recent, lambda: window.preferences.recent),
                None,
                Command("Re&load", window.reload, "F5", window.has_content, tool=ToolButton(3, "Reload", "refresh")),
                Menu(
                    "&Export",
                    exports,
                    lambda: window.folder or self._ready(),
                    ToolButton(5, "Export", "tray-arrow-down"),
                ),
                None,
                Command("&Close", window.close_document, "Ctrl+W", window.has_content),
                Command("&Quit", lambda: window.window().close(), "Ctrl+Q"),
            ],
        )

    def _edit(self) -> Menu:
        window, tabs, exporter = self._window, self._panes.tabs, self._exporter

        def has_table() -> object:
            return self._has_document() and exporter.table

        def copy() -> None:
            getattr(window.window().focusWidget(), "copy", tabs.view.copy)()

        return Menu(
            "&Edit",
            [
                Command("&Copy", copy, "Ctrl+C", self._has_document, in_context_menu=True),
                Command(
                    "Copy with &reference",
                    lambda: tabs.view.copy(cite=True),
                    "Ctrl+Shift+C",
                    self._has_document,
                    in_context_menu=True,
                ),
                Command(
                    "Select &all", lambda: tabs.view.select_all(), "Ctrl+A", self._has_document, in_context_menu=True
                ),
                None,
                Command("Copy &table", exporter.copy_table, enabled=has_table, in_context_menu=True),
                Command("&Save table as CSV…", exporter.save_table, enabled=has_table, in_context_menu=True),
                None,
                Command("&Find", window.start_find, "Ctrl+F", window.has_content),
                Command("Find &next", lambda: window.find_box.step(1), "F3", self._has_document),
                Command("Find &previous", lambda: window.find_box.step(-1), "Shift+F3", self._has_document),
            ],
        )

    def _view(self) -> Menu:
        window, session, panes = self._window, self._session, self._panes

        def tab(at: int) -> Command:
            def show() -> None:
                panes.tabs.setCurrentIndex(at)
                panes.tabs.view.setFocus()

            return Command(panes.tabs.tabText(at), show, f"Ctrl+{at + 1}", self._has_document)

        def overlay(name: Overlay) -> Command:
            return Command(name, panes.page.check_boxes[name].toggle, checked=panes.page.check_boxes[name].isChecked)

        def appearance(name: str) -> Command:
            return Command(
                name, lambda: window.set_appearance(name), checked=lambda: window.preferences.appearance == name
            )

        def redacted_block() -> str | None:
            block = session.contents.block(session.location) if session.contents else None
            redacted = block and any(run.layer is Layer.REDACTED for run in block.runs[:_SEARCHED_RUNS])
            return block.id if block and redacted else None

        def recognised_page() -> int | None:
            return page.number if (page := self._page()) and page.recognised else None

        def toggle_original() -> None:
            if number := recognised_page():
                session.toggle_original(number)

        def toggle_revealed() -> None:
            if block_id := redacted_block():
                session.toggle_revealed(block_id)

        return Menu(
            "&View",
            [
                *map(tab, range(panes.tabs.count())),
                None,
                Command("Zoom &in", lambda: panes.zoom(ZOOM_STEP), "Ctrl++; Ctrl+=", self._has_document),
                Command("Zoom &out", lambda: panes.zoom(1 / ZOOM_STEP), "Ctrl+-", self._has_document),
                Command("&Fit width", lambda: panes.zoom(None), "Ctrl+0", self._has_document),
                Menu("O&verlays", list(map(overlay, panes.page.check_boxes)), self._page),
                None,
                Command(
                    "Text &before cleaning",
                    lambda: session.set_view_options(session.view_options._replace(raw=not session.view_options.raw)),
                    "Ctrl+U",
                    self._has_document,
                    lambda: session.view_options.raw,
                    in_context_menu=True,
                ),
                Command(
                    "Page &numbers and repeated headers",
                    lambda: session.set_view_options(
                        session.view_options._replace(repeats=not session.view_options.repeats)
                    ),
                    enabled=self._page,
                    checked=lambda: session.view_options.repeats,
                ),
                Command(
                    "Original text &layer",
                    toggle_original,
                    enabled=recognised_page,
                    checked=lambda: recognised_page() in session.view_options.originals,
                    in_context_menu=True,
                ),
                Command(
                    "&Reveal redacted text",
                    toggle_revealed,
                    enabled=redacted_block,
                    checked=lambda: redacted_block() in session.view_options.revealed,
                    in_context_menu=True,
                ),
                None,
                Menu("&Appearance", list(map(appearance, theme.APPEARANCES))),
            ],
        )

    def _go(self) -> Menu:
        window, session, panes = self._window, self._session, self._panes
        return Menu(
            "&Go",
            [
                Command(
                    "Back to f&older",
                    window.close_document,
                    enabled=window.came_from_folder,
                    tool=ToolButton(0, "Back to folder", "arrow-left"),
                    hidden_if_disabled=True,
                ),
                Command("&Back", window.go_back, "Alt+Left", window.can_go_back),
                Command(
                    "&Forward",
                    lambda: session.step_history(1),
                    "Alt+Right",
                    lambda: self._has_document() and session.history.can_step(1),
                ),
                None,
                Command("&Next warning", lambda: panes.step(1), "F8", self._has_document),
                Command("&Previous warning", lambda: panes.step(-1), "Shift+F8", self._has_document),
                Command("&Go to page…", window.dialogs.choose_page, "Ctrl+G", self._has_document),
            ],
        )

    def _tools(self) -> Menu:
        window, session = self._window, self._session

        def page_to_recognise() -> list[int]:
            return [page.number] if (page := self._page()) and self._ready() and not page.recognised else []

        def recognise() -> None:
            if window.folder:
                window.folder.recognise()
            elif suggestion := suggested_actions.suggested_recognition(session):
                suggestion.action()
            else:
                session.recognise(page_to_recognise())

        def layer(title: str, one: Layer) -> Command:
            def included() -> bool:
                return one in session.options.include

            return Command(title, lambda: session.include(one, not included()), checked=included)

        layers = [
            layer("Boilerplate, page numbers and repeated headers", Layer.FURNITURE),
            layer("Hidden text", Layer.HIDDEN),
            layer("Deleted text", Layer.DELETED),
            layer("Garbled text", Layer.GARBLED),
        ]
        return Menu(
            "&Tools",
            [
                Command(
                    "&Recognise untrusted text",
                    recognise,
                    "Ctrl+R",
                    lambda: window.folder or page_to_recognise() or suggested_actions.suggested_recognition(session),
                    tool=ToolButton(4, "Recognise text", "text-recognition"),
                ),
                Command(
                    "Recognise this &page",
                    lambda: session.recognise(page_to_recognise()),
                    "Ctrl+Shift+R",
                    page_to_recognise,
                    in_context_menu=True,
                ),
                None,
                Menu("&Include in exports", layers, self._ready),
                None,
                Command("&Cancel", window.cancel, "Esc"),
            ],
        )
