"""Text beside a sheet's cells: notes, threaded comments, and the headers and footers of its printed pages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from inspector.checks.comments import comment_label
from inspector.checks.visibility import Appearance, judge
from inspector.formats.ooxml.markup import integer
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.xlsx.markup import X, is_on
from inspector.formats.xlsx.ranges import CellRange, cell_ranges
from inspector.formats.xlsx.sheet_layout import SheetLayout
from inspector.formats.xlsx.strings import plain_text, read_string, unescaped
from inspector.formats.xlsx.workbook import Workbook
from inspector.model import Block, BlockKind, Layer, Run
from inspector.model.reasons import Reason
from inspector.model.reasons.sheets import SheetText
from inspector.model.reasons.visibility import Hidden
from inspector.model.sheets import cell_name

# The codes of a header: a doubled ampersand, a place, a font, a colour, a size, a switch or a field (18.3.1.39).
_CODE = re.compile(r'&(?:(?P<ampersand>&)|(?P<place>[LCR])|"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|(?P<field>[PNDT])|[A-Z])')
_PLACE, _FIELD = "\0", "\1"
# The setting that turns on each pair of header and footer.
_PAGE_KINDS = {"odd": None, "even": "differentOddEven", "first": "differentFirst"}


class _CellComment(NamedTuple):
    cell: CellRange
    author: str | None
    text: str


def _stored_comments(sheet: PackagePart, workbook: Workbook) -> list[_CellComment]:
    """For older programs, Excel stores each thread again as a note on the same cell."""
    comments = [
        _CellComment(cell, workbook.people.get(one.get("personId")), one.findtext("{*}text") or "")
        for part in sheet.all_related("threadedComment")
        for one in part.root
        for cell in cell_ranges(one.get("ref"))
    ]
    threaded = {comment.cell for comment in comments}
    for part in sheet.all_related("comments"):
        authors = dict(enumerate(one.text for one in part.root.iterfind(f"{X}authors/{X}author")))
        for note in part.root.iterfind(f"{X}commentList/{X}comment"):
            text = "".join(plain_text(read_string(one, workbook.styles)) for one in note.iterchildren(X + "text"))
            author = authors.get(integer(note.get("authorId")) or 0)
            comments += [
                _CellComment(cell, author, text) for cell in cell_ranges(note.get("ref")) if cell not in threaded
            ]
    return sorted(comments, key=lambda comment: comment.cell)


def _run(text: str, layer: Layer, reason: Reason, hidden: Hidden | None, source: str) -> Run:
    seen = judge(Appearance(not_drawn=hidden))
    return Run(text, seen.layer if seen.reason else layer, source=source, reason=seen.reason or reason)


def comment_blocks(
    sheet: PackagePart, layout: SheetLayout, workbook: Workbook, hidden_rows: set[int]
) -> Iterator[Block]:
    """A comment on a hidden cell is hidden with it."""
    for comment in _stored_comments(sheet, workbook):
        if text := comment.text.strip():
            row, column = comment.cell.top, comment.cell.left
            hidden = (
                Hidden.HIDDEN_ROW if row in hidden_rows else None if layout.grid.width(column) else Hidden.HIDDEN_COLUMN
            )
            label, name = comment_label(comment.author), cell_name(row, column)
            run = _run(f"{label} {name}: {text}", Layer.NOTE, SheetText.COMMENT, layout.hidden or hidden, name)
            yield Block(BlockKind.COMMENT, (run,), marker=label, reason=SheetText.COMMENT)


def _marked(code: re.Match[str]) -> str:
    return "&" if code["ampersand"] else _PLACE if code["place"] else _FIELD if code["field"] else ""


def printed_margins(sheet: PackagePart, hidden: Hidden | None) -> Iterator[Block]:
    """A line with a page number or the date of printing is furniture that the text leaves out."""
    settings = sheet.root.find(X + "headerFooter")
    for kind, switch in _PAGE_KINDS.items() if settings is not None else ():
        unused = Hidden.UNUSED_HEADER if switch and not is_on(settings, switch) else None
        for name in (f"{kind}Header", f"{kind}Footer"):
            stored = unescaped(sheet.root.findtext(f"{X}headerFooter/{X}{name}") or "")
            for place in _CODE.sub(_marked, stored).split(_PLACE):
                text = place.replace(_FIELD, "").strip()
                if any(map(str.isalnum, text)) and not (_FIELD in place and (hidden or unused)):
                    run = _run(text, Layer.FURNITURE, SheetText.PRINTED_MARGIN, hidden or unused, name)
                    yield Block(BlockKind.PARAGRAPH, (run._replace(left_out=_FIELD in place),))
