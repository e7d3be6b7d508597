"""The File menu."""

from __future__ import annotations

import functools

from inspector.export import EXPORTS
from inspector.gui.commands import Command, Menu, ToolButton
from inspector.gui.documents.tab_bar import DocumentTabs


def file_menu(tabs: DocumentTabs) -> Menu:
    tab, exporter = tabs.current, tabs.current.exporter

    def recent() -> list[Command | None]:
        paths = tab.preferences.recent
        files = [Command(path.replace("&", "&&"), functools.partial(tabs.open, path)) for path in paths]
        return [*files, None, Command("Clear the list", tab.forget_recent)]

    def export(name: str) -> None:
        exporter.export(EXPORTS[name], tab.workspace.tabs.chunks.options)

    def exports() -> list[Command | None]:
        if folder := tab.folder:
            report = Command("Quality report…", lambda: folder.exports.save_report(folder.source))
            return [Command("Hand-over…", folder.hand_over), report]
        formats = [Command(f"{one.title}…", functools.partial(export, name)) for name, one in EXPORTS.items()]
        return [*formats, None, Command("HTML report…", exporter.report), Command("Pictures…", exporter.pictures)]

    return Menu(
        "&File",
        [
            Command("&Open…", tab.dialogs.choose_file, "Ctrl+O", tool=ToolButton(1, "Open", "folder-open-outline")),
            Command("Open &address…", tab.dialogs.choose_address, "Ctrl+L"),
            Command(
                "&Scan folder…",
                tab.dialogs.choose_folder,
                "Ctrl+Shift+O",
                tool=ToolButton(2, "Scan folder", "folder-search-outline"),
            ),
            Menu("Open &recent", recent, lambda: tab.preferences.recent),
            None,
            Command("Re&load", tab.reload, "F5", tab.has_content, tool=ToolButton(3, "Reload", "refresh")),
            Menu(
                "&Export",
                exports,
                lambda: tab.folder.ready if tab.folder else tab.is_ready(),
                ToolButton(5, "Export", "tray-arrow-down"),
            ),
            Command(
                "Save a re&paired copy…",
                tab.repair,
                "Ctrl+Shift+S",
                tab.can_repair,
                in_context_menu=True,
                needs="a fully read PDF, Word or picture file with a finding that a repair can mend",
            ),
            Command(
                "Save attach&ment…", exporter.save_attachment, enabled=lambda: exporter.attachment, in_context_menu=True
            ),
            None,
            Command("New &tab", tabs.add_start_page, "Ctrl+T"),
            Command("&Close", tabs.close_current, "Ctrl+W", lambda: tab.has_content() or tabs.count() > 1),
            Command("&Quit", lambda: tab.window().close(), "Ctrl+Q"),
        ],
    )
