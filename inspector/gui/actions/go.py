"""The Go menu."""

from __future__ import annotations

import sys

from inspector.gui.commands import Command, Menu, ToolButton
from inspector.gui.documents.tab_bar import DocumentTabs

# On macOS Qt's Ctrl is the Command key, with which Tab switches programs. Its Meta is the Control key.
_CONTROL = "Meta" if sys.platform == "darwin" else "Ctrl"


def go_menu(tabs: DocumentTabs) -> Menu:
    tab = tabs.current
    session = tab.session

    def other_tab(title: str, direction: int, keys: str) -> Command:
        return Command(title, lambda: tabs.step(direction), keys, lambda: tabs.count() > 1, needs="a second tab")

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
                needs="a document that was opened from a folder",
            ),
            Command("&Back", tab.go_back, "Alt+Left", tab.can_go_back, needs="an earlier place"),
            Command(
                "&Forward",
                lambda: session.step_history(1),
                "Alt+Right",
                lambda: tab.has_document() and session.history.can_step(1),
                needs="a place that you have come back from",
            ),
            None,
            Command("&Next warning", lambda: tab.step(1), "F8", tab.can_step),
            Command("&Previous warning", lambda: tab.step(-1), "Shift+F8", tab.can_step),
            Command("&Go to page…", tab.dialogs.choose_page, "Ctrl+G", tab.has_document),
            None,
            other_tab("Next &tab", 1, f"{_CONTROL}+Tab; Ctrl+PgDown"),
            other_tab("Previous t&ab", -1, f"{_CONTROL}+Shift+Tab; Ctrl+PgUp"),
        ],
    )
