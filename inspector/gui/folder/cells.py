"""What a row of the table of files shows."""

from __future__ import annotations

from typing import NamedTuple

from inspector.corpus.listing import ListingRow, SortOrder
from inspector.gui import theme
from inspector.gui.folder.groups import ICONS, tone
from inspector.gui.widgets import CellData
from inspector.review.counts import ReviewCounts
from inspector.review.files import FileGroup


class FileColumn(NamedTuple):
    digits: int  # Its width. With 0 it shares the spare room.
    order: SortOrder


COLUMNS = {
    "File": FileColumn(0, SortOrder.FILE),
    "Status": FileColumn(17, SortOrder.HARM),
    "Worst warning": FileColumn(19, SortOrder.WARNING),
    "Details": FileColumn(0, SortOrder.WARNING),
    "Warnings": FileColumn(17, SortOrder.OPEN),
    "Pages": FileColumn(9, SortOrder.PAGES),
    "Characters": FileColumn(14, SortOrder.CHARACTERS),
}


def _review_text(counts: ReviewCounts) -> str:
    if counts.open:
        return f"{counts.open:,} of {counts.warnings:,} open" if counts.confirmed else f"{counts.open:,} open"
    if counts.confirmed:
        return f"{counts.confirmed:,} confirmed"
    return f"{counts.dismissed:,} dismissed" if counts.dismissed else ""


def _details(file: ListingRow) -> str:
    if file.match:
        return " ".join((file.match.before + file.match.found + file.match.after).split())
    about, worst = file.file_summary.file, file.file_summary.worst
    copies = "Another file has the same text or bytes." if file.has_duplicate else ""
    if about.original:
        copies = f"{about.resemblance} {about.original}."
    sentences = [copies, worst.message if worst else ""]
    # The column is narrow. Only a duplicate's own warning may be cut off, since its original shows the same one.
    return " ".join(filter(None, sentences if about.same_bytes else reversed(sentences)))


def row_texts(file: ListingRow) -> list[str]:
    """Any thread may call this."""
    file_summary, about = file.file_summary, file.file_summary.file
    return [
        about.path,
        file_summary.group.value,
        file_summary.worst.warning_caption if file_summary.worst else "",
        _details(file),
        _review_text(file_summary.counts),
        "" if about.pages is None else f"{about.pages:,}",
        f"{about.characters:,}" if about.characters or about.pages or file_summary.group is FileGroup.EMPTY else "",
    ]


def cells(file: ListingRow) -> list[CellData]:
    path, status, warning, details, review, pages, characters = row_texts(file)
    colours, group, counts = theme.colours(), file.file_summary.group, file.file_summary.counts
    muted, harmful = colours.muted.foreground, group in (FileGroup.ERROR, FileGroup.FLAGGED)
    state = "circle-outline" if counts.open else "flag" if counts.confirmed else "close-circle-outline"
    state_colour = colours.accent.foreground if counts.confirmed and not counts.open else muted
    return [
        CellData(path),
        CellData(status, icon=(ICONS[group], tone(group).foreground)),
        CellData(warning, tone(group).foreground if harmful else muted, theme.font(bold=harmful)),
        CellData(details, muted, icon=("content-duplicate", muted) if file.has_duplicate else None),
        CellData(review, None if counts.warnings else muted, icon=(state, state_colour) if review else None),
        CellData(pages, muted),
        CellData(characters, muted),
    ]
