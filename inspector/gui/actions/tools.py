"""The Tools menu."""

from __future__ import annotations

from inspector.gui.commands import Command, Menu, ToolButton
from inspector.gui.documents.tab import DocumentTab
from inspector.gui.state import suggested_actions
from inspector.model import Layer, Reference


def tools_menu(tab: DocumentTab) -> Menu:
    session = tab.session

    def page_to_recognise() -> list[Reference]:
        page, reference = session.page, session.reference
        return [reference] if page and reference and tab.is_ready() and not page.recognised else []

    def has_encoding() -> object:
        return tab.is_ready() and session.contents and session.contents.document.metadata.encoding

    def recognise() -> None:
        if tab.folder:
            tab.folder.recognise()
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
                "&Recognise missing or garbled text",
                recognise,
                "Ctrl+R",
                lambda: tab.folder or page_to_recognise() or suggested_actions.suggested_recognition(session),
                tool=ToolButton(4, "Recognise text", "text-recognition"),
                needs="a page or a picture to recognise, in a file that has been read to the end",
            ),
            Command(
                "Recognise this &page",
                lambda: session.recognise(page_to_recognise()),
                "Ctrl+Shift+R",
                page_to_recognise,
                needs="a page that has not been recognised, in a file that has been read to the end",
                in_context_menu=True,
            ),
            Command("&Language for recognition…", tab.dialogs.choose_language, enabled=tab.is_ready),
            Command("Text &encoding…", tab.dialogs.choose_encoding, enabled=has_encoding),
            None,
            Command(
                "Compare with another &version or text…", tab.workspace.tabs.choose_comparison, enabled=tab.is_ready
            ),
            Menu("&Include in exports", layers, tab.is_ready),
            None,
            Command("&Cancel", tab.cancel, "Esc"),
        ],
    )
