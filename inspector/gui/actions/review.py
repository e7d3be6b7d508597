"""The Review menu."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from inspector.gui.commands import Command, Menu
from inspector.gui.documents.tab import DocumentTab
from inspector.gui.documents.tab_bar import DocumentTabs
from inspector.gui.review.deciding import FindingSelection, decide, decide_with_note
from inspector.gui.state.session import Session
from inspector.gui.state.suggested_actions import SuggestedAction, suggestion_for
from inspector.intake import without_credentials
from inspector.model import Code, Layer
from inspector.model.packed_tables import run_kinds
from inspector.review.findings import ReviewState

REVIEW_MENU = "&Review"
_WITH_NOTES, _WITHOUT_NOTES = "Decisions with their notes (*.json)", "Decisions without notes (*.json)"
_HAND_OVER_KEYS = "Ctrl+Shift+H" if sys.platform == "darwin" else "Ctrl+H"  # On macOS, ⌘H hides the program.
_A_SELECTION = "a selected finding, in a file that has been read to the end"
# The menu looks for redacted text in this many runs of a block. Beyond them, a click on the text reveals it.
_SEARCHED_RUNS = 5000
_FORGOTTEN = (
    "This closes all tabs, and deletes every decision and note, all recognised text, the scans of folders, the recent "
    "files, the places and the filters, and the recent folders that Qt's file dialogs share. Your documents are not "
    "touched. It cannot be undone."
)


def _start(tab: DocumentTab) -> Path:
    return tab.folders.path.parent if tab.folders.path else tab.dialogs.target_folder


def _export_decisions(tab: DocumentTab) -> None:
    session, kinds = tab.session, f"{_WITH_NOTES};;{_WITHOUT_NOTES}"
    files: Callable[[], Mapping[str, str]]
    if tab.folder:
        files = tab.folder.source.sha256_by_location
    else:
        assert session.contents
        location, sha256 = without_credentials(session.path or ""), session.contents.document.metadata.sha256
        files = functools.partial(dict, [(location, sha256 or "")])
    chosen, kind = QFileDialog.getSaveFileName(tab, "Export decisions", str(_start(tab) / "decisions.json"), kinds)
    if chosen:
        session.decision_log.export_to(Path(chosen), files, notes=kind != _WITHOUT_NOTES)


def _import_decisions(tab: DocumentTab) -> None:
    chosen, _ = QFileDialog.getOpenFileName(
        tab, "Import decisions", str(_start(tab)), "Decisions and baselines (*.json);;All files (*)"
    )
    if chosen:
        tab.session.decision_log.import_from(Path(chosen))


def _reveal_command(session: Session) -> Command:
    def redacted_block() -> str | None:
        block = session.contents.block(session.location) if session.contents else None
        redacted = block and any(run.layer is Layer.REDACTED for run in run_kinds(block)[:_SEARCHED_RUNS])
        return block.id if block and redacted else None

    def earlier_text() -> SuggestedAction | None:
        warning = session.location.warning
        return suggestion_for(session, warning) if warning and warning.code is Code.EARLIER_VERSION else None

    def toggle_revealed() -> None:
        if reveal := earlier_text():
            reveal.action()
        elif block_id := redacted_block():
            session.toggle_revealed(block_id)

    return Command(
        "Re&veal redacted or earlier text",
        toggle_revealed,
        "Ctrl+E",
        lambda: earlier_text() or redacted_block(),
        lambda: redacted_block() in session.view_options.revealed,
        in_context_menu=True,
        needs="a selected redaction or earlier version",
    )


def review_menu(tabs: DocumentTabs) -> Menu:
    tab, log = tabs.current, tabs.decision_log

    def selection() -> FindingSelection:
        return tab.folder.table if tab.folder else tab.workspace.warnings

    def can_decide() -> bool:
        return bool(tab.folder or tab.has_document()) and selection().can_decide()

    def is_ready() -> bool:
        return tab.folder.ready if tab.folder else tab.is_ready()

    def deciding(title: str, state: ReviewState | None, keys: str) -> Command:
        return Command(
            title, lambda: decide(log, selection(), state), keys, can_decide, in_context_menu=True, needs=_A_SELECTION
        )

    def save_texts() -> None:
        if folder := tab.folder:
            folder.exports.save_texts(folder.source, folder.table.selected_files())

    def forget() -> None:
        clear = SuggestedAction("Clear everything", tabs.forget_everything)
        tab.dialogs.offer("Clear everything that is remembered?", _FORGOTTEN, clear, risky=True)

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
                needs=_A_SELECTION,
                in_context_menu=True,
            ),
            deciding("Re&open", None, "Ctrl+Shift+D"),
            _reveal_command(tab.session),
            None,
            Command("&Undo decision", log.undo, "Ctrl+Z"),
            Command("&Redo decision", log.redo, "Ctrl+Shift+Z; Ctrl+Y"),
            None,
            Command(
                "&Hand over…",
                lambda: (tab.folder or tab.exporter).hand_over(),
                _HAND_OVER_KEYS,
                is_ready,
                needs="a document or a folder that has been read to the end",
            ),
            Command(
                "Save the &text of the selected files…",
                save_texts,
                enabled=lambda: tab.folder and tab.folder.ready and tab.folder.table.selected_rows(),
                in_context_menu=True,
            ),
            Command("&Export decisions…", lambda: _export_decisions(tab), enabled=is_ready),
            Command("&Import decisions…", lambda: _import_decisions(tab)),
            None,
            Command("Clear everything that is re&membered…", forget),
        ],
    )
