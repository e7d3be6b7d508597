"""Every command of the window, declared once: its menu, keys and icon, what it does, and when it can."""

from __future__ import annotations

from inspector.gui.actions.edit import edit_menu
from inspector.gui.actions.file import file_menu
from inspector.gui.actions.go import go_menu
from inspector.gui.actions.review import review_menu
from inspector.gui.actions.tools import tools_menu
from inspector.gui.actions.view import view_menu
from inspector.gui.commands import Command, Menu
from inspector.gui.documents.tab_bar import DocumentTabs


def menus(tabs: DocumentTabs) -> list[Menu]:
    """The menus for the tab in front. Every tab must get the same entries in the same order."""
    tab = tabs.current

    def show_help(legend_first: bool) -> None:
        from inspector.gui.help import HelpWindow

        HelpWindow(tab, menus(tabs), legend_first).show()

    help_entries = [
        Command("&Keys", lambda: show_help(legend_first=False), "F1"),
        Command("&Legend", lambda: show_help(legend_first=True)),
        None,
        Command("&About Document Inspector", tab.dialogs.about),
    ]
    return [
        file_menu(tabs),
        edit_menu(tab),
        view_menu(tab),
        go_menu(tabs),
        review_menu(tabs),
        tools_menu(tab),
        Menu("&Help", help_entries),
    ]
