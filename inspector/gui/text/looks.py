"""How a run's layer and a block's kind look. Each layer has a mark or a label besides its colour."""

from __future__ import annotations

from collections.abc import Iterator, Set
from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QTextCharFormat

from inspector.gui import theme
from inspector.gui.state.shown import ESCAPE, Shown
from inspector.model import DOUBTFUL, Block, BlockKind, Layer, Run
from inspector.model.joining import in_text

_TEXT_SCALE = 1.1
_HEADING_SCALES = {1: 1.5, 2: 1.3, 3: 1.2}
_Underline = QTextCharFormat.UnderlineStyle


class LayerLook(NamedTuple):
    name: str
    icon: str
    tone: theme.Tone


def layer_look(layer: Layer, colours: theme.Colours | None = None) -> LayerLook | None:
    """None for the layers that need no explanation."""
    colours = colours or theme.colours()
    return {
        Layer.FURNITURE: LayerLook("furniture", "page-layout-header-footer", colours.muted),
        Layer.HIDDEN: LayerLook("hidden", "eye-off-outline", colours.hidden),
        Layer.DELETED: LayerLook("deleted", "format-strikethrough-variant", colours.warning),
        Layer.GARBLED: LayerLook("garbled", "help-rhombus-outline", colours.error),
        Layer.REDACTED: LayerLook("redacted", "marker", colours.error),
    }.get(layer)


def sole_layer(block: Block, shown: Shown) -> Layer | None:
    """The layer of all that is shown of a block, if it has only one."""
    layers = {block.runs[index].layer for index in shown.runs}
    return layers.pop() if len(layers) == 1 else None


def is_doubtful(run: Run) -> bool:
    return run.confidence is not None and run.confidence < DOUBTFUL


def explain(run: Run, include: Set[Layer]) -> str:
    """What the pointer's tip says of a run, if anything."""
    if run.layer is Layer.REDACTED:
        return "Text under a redaction. A click shows or conceals it; it is never copied, found or exported."
    if look := layer_look(run.layer):
        return f"{look.name.capitalize()}, {'' if in_text(run, include) else 'not '}exported. {run.explanation or ''}"
    return f"Doubtful: recognised with {run.confidence:.0%} confidence." if is_doubtful(run) else run.link or ""


def block_font(block: Block, zoom: float) -> QFont:
    if block.kind is BlockKind.HEADING:
        return theme.font(zoom * _HEADING_SCALES.get(block.level or 1, _TEXT_SCALE), bold=True)
    if block.kind is BlockKind.CODE:
        return theme.font(zoom * 0.95, mono=True)
    return theme.font(zoom * (_TEXT_SCALE if block.kind in (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM) else 1))


def formats(
    block: Block, shown: Shown, start: int, stop: int, *, raw: bool, labelled: bool = False
) -> Iterator[tuple[int, int, QTextCharFormat]]:
    """The ranges that do not look plain. A block that is `labelled` with its layer needs only the colour."""
    for first, last, index in shown.pieces(start, stop):
        run = block.runs[index]
        if run.layer in (Layer.BODY, Layer.NOTE) and not is_doubtful(run):
            continue
        style = QTextCharFormat()
        if look := layer_look(run.layer):
            style.setForeground(QColor(look.tone.ink))
            style.setFontStrikeOut(run.layer is Layer.DELETED)
            if not labelled and run.layer in (Layer.HIDDEN, Layer.GARBLED, Layer.FURNITURE):
                style.setUnderlineStyle(_Underline.DotLine)
        else:
            style.setUnderlineStyle(_Underline.WaveUnderline)
            style.setUnderlineColor(QColor(theme.colours().warning.ink))
        yield first, last, style
    for match in ESCAPE.finditer(shown.text, start, stop) if raw else ():
        style = QTextCharFormat()
        style.setForeground(QColor(theme.colours().accent.ink))
        style.setFont(theme.font(0.8, mono=True))
        yield match.start(), match.end(), style


def washes(block: Block, shown: Shown, start: int, stop: int) -> Iterator[tuple[int, int, str]]:
    """The ranges that have a colour behind them."""
    for first, last, index in shown.pieces(start, stop):
        run = block.runs[index]
        if run.layer not in (Layer.BODY, Layer.NOTE, Layer.FURNITURE) and (look := layer_look(run.layer)):
            yield first + (shown.text[first] == " "), last, look.tone.wash
        elif is_doubtful(run):
            yield first, last, theme.colours().warning.wash
