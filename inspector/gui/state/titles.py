"""What files, languages, parts and blocks are called."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QLocale

from inspector.gui.state.contents import Contents
from inspector.intake import is_url, without_credentials
from inspector.model import Block, BlockKind, Layer
from inspector.model.joining import in_text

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


def part_title(contents: Contents, at: int) -> str:
    part, page = contents.parts[at], contents.page(at)
    if page:
        return f"Page {page.number}" + ("" if page.label in (None, "", str(page.number)) else f" ({page.label})")
    return part.section_title or ("Start" if len(contents.parts) > 1 else "Document")


def block_title(block: Block) -> str:
    """A block's first words, without any that are redacted."""
    if block.cells:
        rows, columns = block._replace(cells=(*block.cells[:_END_CELLS], *block.cells[-_END_CELLS:])).shape
        return f"Table, {rows:,} × {columns:,}"
    runs = block.runs[:_TITLE_LENGTH]
    if any(map(in_text, runs)):  # Deleted and hidden words would run into the others unmarked.
        runs = tuple(run for run in runs if in_text(run) or run.layer is Layer.REDACTED)
    text = "".join([" ▮ " if run.layer is Layer.REDACTED else run.text[:_TITLE_LENGTH] for run in runs])
    cut = "…" if len(text) >= _TITLE_LENGTH else ""
    return " ".join(text[:_TITLE_LENGTH].split()) + cut or ("Picture" if block.kind is BlockKind.IMAGE else "Empty")
