"""Reads the structure tags of a page's text."""

from __future__ import annotations

import re

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.document.opening import PARSER_ERRORS
from inspector.formats.pdf.drawing import PagePlayer
from inspector.model import Box
from inspector.page.structure_tags import StructureElement, TaggedText, TagRole

_HEADING_LEVELS = {"Title": 1, **{f"H{level}": level for level in range(1, 7)}}
_ROLES = {
    **dict.fromkeys(["H", *_HEADING_LEVELS], TagRole.HEADING),
    "P": TagRole.PARAGRAPH,
    "L": TagRole.LIST,
    "LI": TagRole.LIST_ITEM,
    "Table": TagRole.TABLE,
    "TR": TagRole.ROW,
    "TH": TagRole.HEADER_CELL,
    "TD": TagRole.CELL,
    "Caption": TagRole.CAPTION,
    "TOCI": TagRole.CONTENTS_ENTRY,
    "Formula": TagRole.FORMULA,
}
# The listing has one tag on each line. It is not read as XML, because the file's own names in it are not escaped.
_LISTED = re.compile(
    rb'^<struct idx="(?P<index>-?\d+)"(?:.* std="(?P<type>\w+)")?|^(?P<end></struct>)'
    rb'|^<line bbox="(?P<box>(?:-?[\d.]+ ){3}-?[\d.]+)"',
    re.MULTILINE,
)
_BUFFER_BYTES = 16384  # It grows as needed.


def _listing(player: PagePlayer) -> bytes:
    """MuPDF's Python binding cannot descend into a text page's structure, but it can print it, without characters."""
    page = mupdf.FzStextPage(mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE))
    device = mupdf.fz_new_stext_device(page, mupdf.FzStextOptions(mupdf.FZ_STEXT_COLLECT_STRUCTURE))
    player.play_content(device)
    mupdf.fz_close_device(device)
    buffer = mupdf.fz_new_buffer(_BUFFER_BYTES)
    output = mupdf.FzOutput(buffer)
    mupdf.fz_print_stext_page_as_xml_with_flags(output, page, 0, 0)
    mupdf.fz_close_output(output)
    return bytes(mupdf.fz_buffer_extract(buffer))


def read_tags(page: pymupdf.Page, player: PagePlayer) -> list[TaggedText]:
    """The page's tagged text in the order of the structure tree. There is none if that tree is missing or broken."""
    try:
        if page.parent.xref_get_key(page.xref, "StructParents")[0] == "null":
            return []
        listing = _listing(player)
    except PARSER_ERRORS:
        return []
    found = []
    address: list[int] = []
    paths: list[tuple[StructureElement, ...]] = [()]
    for match in _LISTED.finditer(listing):
        if match["index"]:
            address.append(int(match["index"]))
            name = (match["type"] or b"").decode()
            own = [StructureElement(_ROLES[name], tuple(address), _HEADING_LEVELS.get(name))] if name in _ROLES else []
            paths.append((*paths[-1], *own))
        elif match["end"] and address:
            address.pop()
            paths.pop()
        elif match["box"] and address:
            found.append(TaggedText(Box(*map(float, match["box"].split())), paths[-1]))
    return found
