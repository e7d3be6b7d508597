"""The Review menu."""

from __future__ import annotations

from inspector.gui.commands import Command, Menu
from inspector.gui.documents.tab_bar import DocumentTabs
from inspector.gui.review.deciding import FindingSelection, decide, decide_with_note
from inspector.review.findings import ReviewState

REVIEW_MENU = "&Review"


def review_menu(tabs: DocumentTabs) -> Menu:
    tab, log = tabs.current, tabs.decision_log

    def selection() -> FindingSelection:
        return tab.workspace.warnings

    def can_decide() -> bool:
        return tab.has_document() and selection().can_decide()

    def deciding(title: str, state: ReviewState | None, keys: str) -> Command:
        return Command(title, lambda: decide(log, selection(), state), keys, can_decide, in_context_menu=True)

    return Menu(
        REVIEW_MENU,
        [
            deciding("&Confirm", ReviewState.CONFIRMED, "Ctrl+K"),
            deciding("&Dismiss", ReviewState.DISMISSED, "Ctrl+D"),
            Command(
                "Decide with a &note…",
                lambda: decide_with_note(log, selection(), tab),
                "Ctrl+N",
                can_decide,
                in_context_menu=True,
            ),
            deciding("Re&open", None, "Ctrl+Shift+D"),
            None,
            Command("&Undo decision", log.undo, "Ctrl+Z"),
            Command("&Redo decision", log.redo, "Ctrl+Shift+Z; Ctrl+Y"),
        ],
    )
