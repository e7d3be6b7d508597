"""The Edit menu."""

from __future__ import annotations

from inspector.gui.commands import Command, Menu
from inspector.gui.documents.tab import DocumentTab
from inspector.gui.text.view import TextView


def edit_menu(tab: DocumentTab) -> Menu:
    tabs, exporter = tab.workspace.tabs, tab.exporter
    whole_words = tab.find_box.whole_words

    def has_table() -> object:
        return tab.has_document() and exporter.table

    def view() -> TextView:
        """Words that are selected on the page are selected in the Text tab too."""
        return tabs.text.view if tab.workspace.page.view.hasFocus() else tabs.view

    def copy() -> None:
        getattr(tab.window().focusWidget(), "copy", view().copy)()

    def select_all() -> None:
        (tab.workspace.warnings.selectAll if tab.workspace.warnings.hasFocus() else view().select_all)()

    return Menu(
        "&Edit",
        [
            Command("&Copy", copy, "Ctrl+C", tab.has_document, in_context_menu=True),
            Command(
                "Copy with &reference",
                lambda: view().copy(cite=True),
                "Ctrl+Shift+C",
                tab.has_document,
                in_context_menu=True,
            ),
            Command("Select &all", select_all, "Ctrl+A", tab.has_document, in_context_menu=True),
            None,
            Command("Copy &table", exporter.copy_table, enabled=has_table, in_context_menu=True),
            Command("&Save table as CSV…", exporter.save_table, enabled=has_table, in_context_menu=True),
            None,
            Command("&Find", tab.start_find, "Ctrl+F", tab.has_content),
            Command("Find &next", lambda: tab.find_box.step(1), "F3", tab.has_document),
            Command("Find &previous", lambda: tab.find_box.step(-1), "Shift+F3", tab.has_document),
            Command("&Whole words", whole_words.toggle, "Alt+W", tab.has_document, whole_words.isChecked),
        ],
    )
