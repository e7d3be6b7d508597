"""The Selection tab: the properties of the selected block or word, and the reasons for its kind and layer."""

from __future__ import annotations

import html
import unicodedata
from collections.abc import Iterator

from PySide6.QtCore import QEvent
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QTextEdit

from inspector.checks.masking import without_redacted_text
from inspector.gui import theme
from inspector.gui.state.contents import Contents
from inspector.gui.state.display_text import make_visible
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.gui.text.styles import layer_style
from inspector.model import Block, Box, Layer, Run, Style, Verdict

# PDF 32000-1, table 106.
_RENDER_MODES = (
    "fill",
    "stroke",
    "fill and stroke",
    "invisible",
    "fill and clip",
    "stroke and clip",
    "fill, stroke and clip",
    "clip",
)
# Characters that are listed by code point, and that are quoted from the source. More would be slow to lay out.
_CODE_POINTS, _QUOTED = 40, 1500
_VERDICTS = {
    Verdict.OK: "sound",
    Verdict.OCR: "recognised from a scan",
    Verdict.BLANK: "none, as the page is blank",
    Verdict.MISSING: "missing",
    Verdict.PARTIAL: "partly missing",
    Verdict.GARBLED: "garbled",
    Verdict.UNREADABLE: "could not be read",
}

Fact = tuple[str, object]


def _box(box: Box | None) -> str | None:
    return box and ", ".join(f"{edge:.1f}" for edge in box)


def _with_reason(value: str, explanation: str | None) -> str:
    """A reason is a whole sentence, so it gets a line of its own."""
    return f"{value}\n{explanation}" if explanation else value


def _style_facts(style: Style) -> Iterator[Fact]:
    traits = [name for name in ("bold", "italic", "monospace") if getattr(style, name)]
    mode = style.render_mode
    yield "Read by", style.engine
    yield "Font", ", ".join(filter(None, [style.font, *traits]))
    yield "Size", style.size and f"{style.size:.3g} pt"
    yield "Colour", style.colour is not None and f"#{style.colour:06X}"
    yield "Render mode", mode is not None and f"{_RENDER_MODES[mode % len(_RENDER_MODES)]} ({mode})"


def _run_facts(run: Run, location: Location) -> Iterator[Fact]:
    style = layer_style(run.layer)
    yield "Treated as", _with_reason(style.name if style else "text", run.explanation)
    yield "Confidence", run.confidence is not None and f"{run.confidence:.0%}"
    yield from _style_facts(run.style) if run.style else ()
    yield "Text box", _box(location.boxes[0] if location.word and location.boxes else run.box)
    yield "Line" if isinstance(run.source, int) else "Element", run.source
    if run.layer is not Layer.REDACTED:
        yield "Link", run.link
        yield "Before cleaning", run.original and make_visible(run.original[:_QUOTED])
        characters = (location.word or run.text[:_QUOTED].strip())[:_CODE_POINTS]
        yield "Code points", "\n".join(f"U+{ord(one):04X} {unicodedata.name(one, 'unnamed')}" for one in characters)


def _block_facts(block: Block, location: Location) -> Iterator[Fact]:
    kind = block.kind.replace("_", " ") + (f", level {block.level}" if block.level else "")
    yield "Word", location.word
    yield "Kind", _with_reason(kind + (", inferred" if block.inferred else ""), block.explanation)
    if fragment := block.fragment and without_redacted_text(block).fragment:
        yield "Source", fragment[:_QUOTED]
    if block.runs:
        yield from _run_facts(block.runs[location.run or 0], location)
    yield "Block", block.id
    yield "Block box", _box(block.box)


def facts(contents: Contents, location: Location) -> list[tuple[str, str]]:
    part, page, block = contents.parts[location.part], contents.page(location.part), contents.block(location)
    found: list[Fact] = list(_block_facts(block, location)) if block else [("Reference", part.reference)]
    if not block:
        found += [("Characters", f"{len(part.text):,}"), ("Blocks", f"{len(part.blocks):,}")]
    if not block and page:
        size = page.width and page.height and f"{page.width:.0f} × {page.height:.0f} pt"
        found += [("Label", page.label), ("Text layer", page.verdict and _VERDICTS[page.verdict]), ("Size", size)]
    return [(name, str(value)) for name, value in found if value]


class SelectionPane(QTextEdit):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._html: str | None = None
        self.setReadOnly(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Selection")
        self.setFont(theme.font(0.95))
        self.document().setDocumentMargin(10)
        for signal in session.document_opened, session.contents_changed, session.location_changed:
            signal.connect(self._refill)

    def showEvent(self, event: QShowEvent) -> None:
        self._refill()
        super().showEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange and self.isVisible():
            self._refill()
        super().changeEvent(event)

    def _refill(self) -> None:
        contents = self._session.contents
        width = self.fontMetrics().horizontalAdvance("Render mode") + 14
        name_cell = f"<td width='{width}' style='color: {theme.colours().muted.foreground}'>"
        rows = "".join(
            f"<tr>{name_cell}{name}</td><td style='white-space: pre-wrap'>{html.escape(value)}</td></tr>"
            for name, value in (facts(contents, self._session.location) if contents and self.isVisible() else ())
        )
        if rows != self._html:
            self._html = rows
            self.setHtml(f"<table width='100%' cellpadding='2' cellspacing='0'>{rows}</table>")
