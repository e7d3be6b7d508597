"""The styles of layers and of kinds of block. Each layer has an underline or a label besides its colour."""

from __future__ import annotations

from collections.abc import Iterator, Set
from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QTextCharFormat

from inspector.gui import theme
from inspector.gui.state.display_text import ESCAPE, DisplayText
from inspector.model import DOUBTFUL, Block, BlockKind, Layer, Reason, Run
from inspector.model.joining import in_text
from inspector.model.reasons.revisions import CommentAnchor, Revision

# Font sizes, as multiples of the window's font.
_TEXT_SCALE = 1.1
_HEADING_SCALES = {1: 1.5, 2: 1.3, 3: 1.2}
_Underline = QTextCharFormat.UnderlineStyle


class LayerStyle(NamedTuple):
    name: str
    icon: str
    tone: theme.Tone


def layer_style(layer: Layer, colours: theme.Colours | None = None) -> LayerStyle | None:
    """None for the layers that need no explanation."""
    colours = colours or theme.colours()
    return {
        Layer.FURNITURE: LayerStyle("boilerplate", "page-layout-header-footer", colours.muted),
        Layer.HIDDEN: LayerStyle("hidden", "eye-off-outline", colours.hidden),
        Layer.DELETED: LayerStyle("deleted", "format-strikethrough-variant", colours.warning),
        Layer.GARBLED: LayerStyle("garbled", "help-rhombus-outline", colours.error),
        Layer.REDACTED: LayerStyle("redacted", "marker", colours.error),
    }.get(layer)


def mark_style(reason: Reason | None) -> LayerStyle | None:
    """For text that is in the body, but has been inserted as a tracked change or has a comment."""
    if reason in (Revision.INSERTED, Revision.MOVED_TO):
        return LayerStyle("inserted", "format-underline", theme.colours().good)
    return (
        LayerStyle("commented", "comment-outline", theme.colours().accent)
        if reason is CommentAnchor.COMMENTED
        else None
    )


def sole_layer(block: Block, display: DisplayText) -> Layer | None:
    """The layer of all that is shown of a block, if it has only one."""
    layers = {block.runs[index].layer for index in display.runs}
    return layers.pop() if len(layers) == 1 else None


def is_doubtful(run: Run) -> bool:
    return run.confidence is not None and run.confidence < DOUBTFUL


def explain(run: Run, include: Set[Layer]) -> str:
    """A run's tooltip, which is empty for ordinary text."""
    if run.layer is Layer.REDACTED:
        return "Text under a redaction. A click shows or conceals it; it is never copied, found or exported."
    if style := layer_style(run.layer):
        state = f"{style.name.capitalize()}, {'' if in_text(run, include) else 'not '}exported."
        return f"{state} {run.explanation}" if run.explanation else state
    if mark_style(run.reason):
        return run.explanation or ""
    return f"Doubtful: recognised with {run.confidence:.0%} confidence." if is_doubtful(run) else run.link or ""


def block_font(block: Block, zoom: float) -> QFont:
    if block.kind is BlockKind.HEADING:
        return theme.font(zoom * _HEADING_SCALES.get(block.level or 1, _TEXT_SCALE), bold=True)
    if block.kind is BlockKind.CODE:
        return theme.font(zoom * 0.95, mono=True)
    return theme.font(zoom * (_TEXT_SCALE if block.kind in (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM) else 1))


def formats(
    block: Block, display: DisplayText, start: int, stop: int, *, raw: bool, labelled: bool = False
) -> Iterator[tuple[int, int, QTextCharFormat]]:
    """The ranges that do not look plain. A block that is `labelled` with its layer needs only the colour."""
    for first, last, index in display.pieces(start, stop):
        run = block.runs[index]
        mark = mark_style(run.reason) if run.reason else None
        if run.layer in (Layer.BODY, Layer.NOTE) and not mark and not is_doubtful(run):
            continue
        char_format = QTextCharFormat()
        if style := layer_style(run.layer):
            char_format.setForeground(QColor(style.tone.foreground))
            char_format.setFontStrikeOut(run.layer is Layer.DELETED)
            if not labelled and run.layer in (Layer.HIDDEN, Layer.GARBLED, Layer.FURNITURE):
                char_format.setUnderlineStyle(_Underline.DotLine)
        elif mark and run.reason is CommentAnchor.COMMENTED:
            char_format.setUnderlineStyle(_Underline.DashUnderline)
            char_format.setUnderlineColor(QColor(mark.tone.foreground))
        elif mark:
            char_format.setForeground(QColor(mark.tone.foreground))
            char_format.setFontUnderline(True)
        else:
            char_format.setUnderlineStyle(_Underline.WaveUnderline)
            char_format.setUnderlineColor(QColor(theme.colours().warning.foreground))
        yield first, last, char_format
    for match in ESCAPE.finditer(display.text, start, stop) if raw else ():
        char_format = QTextCharFormat()
        char_format.setForeground(QColor(theme.colours().accent.foreground))
        char_format.setFont(theme.font(0.8, mono=True))
        yield match.start(), match.end(), char_format


def backgrounds(block: Block, display: DisplayText, start: int, stop: int) -> Iterator[tuple[int, int, str]]:
    """The ranges that have a colour behind them."""
    for first, last, index in display.pieces(start, stop):
        run = block.runs[index]
        if run.layer not in (Layer.BODY, Layer.NOTE, Layer.FURNITURE) and (style := layer_style(run.layer)):
            yield first + (display.text[first] == " "), last, style.tone.background
        elif run.reason and (mark := mark_style(run.reason)):
            yield first, last, mark.tone.background
        elif is_doubtful(run):
            yield first, last, theme.colours().warning.background
