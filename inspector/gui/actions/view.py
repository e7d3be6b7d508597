"""The View menu."""

from __future__ import annotations

from collections.abc import Callable

from inspector.gui import theme
from inspector.gui.commands import Command, Menu, ToolButton
from inspector.gui.documents.tab import DocumentTab
from inspector.gui.page.scroller import Fit
from inspector.gui.page.view import Overlay
from inspector.gui.tabs.text_tabs import TextTab
from inspector.gui.widgets import ZOOM_STEP
from inspector.gui.workspace import Pane


def _sort_commands(tab: DocumentTab) -> list[Command | None]:
    """What a click on the header of the folder's table does."""
    if not tab.folder:
        return []
    from inspector.corpus.listing import SortOrder
    from inspector.gui.folder.cells import COLUMNS

    table = tab.folder.table
    order, descending = table.order

    def by(title: str, wanted: SortOrder) -> Command:
        most_first = wanted is not SortOrder.FILE
        return Command(title, lambda: table.set_order(wanted, most_first), checked=lambda: wanted is order)

    reverse = Command("&Descending", lambda: table.set_order(order, not descending), checked=lambda: descending)
    return [*(by(title, one.order) for title, one in COLUMNS.items() if title != "Details"), None, reverse]


def view_menu(tab: DocumentTab) -> Menu:
    session, panes = tab.session, tab.workspace

    def text_tab(number: int, one: TextTab) -> Command:
        tool = ToolButton(6, one.value, "send-check-outline") if one is TextTab.SENDING else None
        return Command(one.value, lambda: panes.tabs.show_tab(one), f"Ctrl+{number}", tab.has_document, tool=tool)

    def on_page(title: str, run: Callable[[], None], keys: str) -> Command:
        return Command(
            title, run, keys, lambda: tab.has_document() and panes.is_shown(Pane.PAGE), needs="a page in view"
        )

    def overlay(name: Overlay) -> Command:
        return Command(name, panes.page.check_boxes[name].toggle, checked=panes.page.check_boxes[name].isChecked)

    def appearance(name: str) -> Command:
        def choose() -> None:
            tab.preferences.appearance = name
            theme.apply(name)

        return Command(f"&{name}", choose, checked=lambda: tab.preferences.appearance == name)

    def pane(one: Pane, keys: str) -> Command:
        return Command(
            one.value,
            lambda: panes.show_pane(one, not panes.is_shown(one)),
            keys,
            lambda: tab.has_document() and panes.can_show(one),
            lambda: panes.is_shown(one),
            needs="a document with pages" if one is Pane.PAGE else "an open document",
        )

    return Menu(
        "&View",
        [
            *(text_tab(number, one) for number, one in enumerate(TextTab, 1)),
            None,
            Menu("&Panes", [pane(one, f"Alt+{number}") for number, one in enumerate(Pane, 1)]),
            Menu("Sort files b&y", lambda: _sort_commands(tab), lambda: tab.folder),
            None,
            Command("Zoom &in", lambda: panes.zoom(ZOOM_STEP), "Ctrl++; Ctrl+=", tab.has_document),
            Command("Zoom &out", lambda: panes.zoom(1 / ZOOM_STEP), "Ctrl+-", tab.has_document),
            Command("&Fit width", lambda: panes.zoom(None), "Ctrl+0", tab.has_document),
            on_page("Fit pa&ge", lambda: panes.page.view.zoom(Fit.PAGE), "Ctrl+9"),
            on_page("Rotate righ&t", lambda: panes.page.view.rotate(90), "Ctrl+]"),
            on_page("Rotate l&eft", lambda: panes.page.view.rotate(-90), "Ctrl+["),
            Command("Full &screen", tab.toggle_full_screen, "F11", checked=lambda: tab.window().isFullScreen()),
            Menu("O&verlays", list(map(overlay, panes.page.check_boxes)), lambda: session.page),
            None,
            Command(
                "Text &before cleaning",
                lambda: session.set_view_options(session.view_options._replace(raw=not session.view_options.raw)),
                "Ctrl+U",
                tab.has_document,
                lambda: session.view_options.raw,
                in_context_menu=True,
            ),
            Command(
                "Page &numbers and repeated headers",
                lambda: session.set_view_options(
                    session.view_options._replace(repeats=not session.view_options.repeats)
                ),
                enabled=lambda: session.page,
                checked=lambda: session.view_options.repeats,
            ),
            Command(
                "Original text &layer",
                lambda: session.toggle_original(session.location.part),
                enabled=lambda: session.page and session.page.recognised,
                checked=lambda: session.shows_original(session.location.part),
                in_context_menu=True,
            ),
            None,
            Menu("&Appearance", list(map(appearance, theme.APPEARANCES))),
        ],
    )
