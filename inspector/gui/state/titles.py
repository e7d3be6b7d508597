"""What files, languages, parts and blocks are called."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QLocale

from inspector.gui.state.contents import Contents
from inspector.intake import is_url, without_credentials
from inspector.model import Attachment, Block, BlockKind, Layer, Reference
from inspector.model.attachments import place_label
from inspector.model.joining import in_text
from inspector.model.references import PartKind, Route
from inspector.model.sheets import cell_name

# No row of the tree has room for more characters.
_TITLE_LENGTH = 60
# A table's size is worked out from this many cells at each end, which avoids walking over a long one.
_END_CELLS = 200


def location_title(location: str) -> str:
    """A file's or a folder's name, or an address without credentials."""
    return without_credentials(location) if is_url(location) else Path(location).name or location


def language_name(code: str) -> str:
    """`English` for `en` and `English (en-GB)` for `en-GB`. An unknown code stays as it is."""
    first = code.replace("_", "-").split("-")[0]
    language = QLocale.codeToLanguage(first.lower())
    if language is QLocale.Language.AnyLanguage:
        return code
    return QLocale.languageToString(language) + ("" if first == code else f" ({code})")


def attachment_title(attachment: Attachment) -> str:
    return " ".join(attachment.name.split()) or attachment.reference.label


def reference_title(contents: Contents, reference: Reference) -> str:
    """A section or a sheet goes by its title, as in the tree."""
    if reference.kind in (PartKind.SECTION, PartKind.SHEET) and reference in contents.positions:
        return ", ".join(place_titles(contents, contents.positions[reference])[-2:])
    holder = contents.attachments.get(reference.attachments)
    return place_label(reference, {holder.route: holder.attachment.name} if holder else {})


def part_noun(contents: Contents, route: Route = ()) -> str:
    """`page`, `sheet`, `slide` or `section`: what the parts of the file, or of this attachment, are."""
    kind = contents.parts[max(contents.parts_of(route).stop - 1, 0)].reference.kind
    return PartKind.SECTION if kind is PartKind.DOCUMENT else kind


def part_title(contents: Contents, at: int) -> str:
    part, page = contents.parts[at], contents.page(at)
    if page:
        return f"Page {page.number}" + ("" if page.label in (None, "", str(page.number)) else f" ({page.label})")
    kind, local = part.reference.kind if part.reference else None, part.reference.local
    if kind is PartKind.SLIDE and part.section_title:
        return f"{local.number}. {part.section_title}"
    if kind in (PartKind.SHEET, PartKind.SLIDE):
        return part.section_title or local.label
    return part.section_title or ("Start" if len(contents.parts_of(contents.route(at))) > 1 else "Document")


def place_titles(contents: Contents, at: int) -> list[str]:
    """The names of the attachments that hold a part, outermost first, and then the part's title."""
    route = contents.route(at)
    holders = (contents.attachments[route[: depth + 1]].attachment for depth in range(len(route)))
    return [*map(attachment_title, holders), part_title(contents, at)]


def block_title(block: Block) -> str:
    """A block's first words, without any that are redacted."""
    if axes := block.axes:
        return f"Cells {cell_name(axes.rows[0], axes.columns[0])} to {cell_name(axes.rows[-1], axes.columns[-1])}"
    if block.cells:
        rows, columns = block._replace(cells=(*block.cells[:_END_CELLS], *block.cells[-_END_CELLS:])).shape
        return f"Table, {rows:,} × {columns:,}"
    runs = block.runs[:_TITLE_LENGTH]
    if runs and all(run.layer is Layer.REDACTED for run in runs):
        return "Redacted text"
    if any(map(in_text, runs)):  # Deleted and hidden words would run into the others unmarked.
        runs = tuple(run for run in runs if in_text(run) or run.layer is Layer.REDACTED)
    text = "".join([" ▮ " if run.layer is Layer.REDACTED else run.text[:_TITLE_LENGTH] for run in runs])
    text = text or block.title or ""  # A bookmark's title, or a sheet's name, need not be printed.
    cut = "…" if len(text) >= _TITLE_LENGTH else ""
    return " ".join(text[:_TITLE_LENGTH].split()) + cut or ("Picture" if block.kind is BlockKind.IMAGE else "Empty")
