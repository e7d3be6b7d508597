"""The Go menu."""

from __future__ import annotations

from inspector.gui.commands import Command, Menu, ToolButton
from inspector.gui.documents.tab_bar import DocumentTabs


def go_menu(tabs: DocumentTabs) -> Menu:
    tab = tabs.current
    session = tab.session
    return Menu(
        "&Go",
        [
            Command(
                "Back to f&older",
                tab.close_document,
                "Alt+Up",
                tab.came_from_folder,
                tool=ToolButton(0, "Back to folder", "arrow-left"),
                hidden_if_disabled=True,
            ),
            Command("&Back", tab.go_back, "Alt+Left", tab.can_go_back),
            Command(
                "&Forward",
                lambda: session.step_history(1),
                "Alt+Right",
                lambda: tab.has_document() and session.history.can_step(1),
            ),
            None,
            Command("&Next warning", lambda: tab.step(1), "F8", tab.can_step),
            Command("&Previous warning", lambda: tab.step(-1), "Shift+F8", tab.can_step),
            Command("&Go to page…", tab.dialogs.choose_page, "Ctrl+G", tab.has_document),
            None,
            Command("Next &tab", lambda: tabs.step(1), "Ctrl+Tab; Ctrl+PgDown", lambda: tabs.count() > 1),
            Command("Previous t&ab", lambda: tabs.step(-1), "Ctrl+Shift+Tab; Ctrl+PgUp", lambda: tabs.count() > 1),
        ],
    )
