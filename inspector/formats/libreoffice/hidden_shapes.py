"""Hidden shapes and layers of an OpenDocument presentation, which LibreOffice would convert to visible shapes."""

from __future__ import annotations

from inspector.formats.libreoffice.markup import DRAW
from inspector.formats.ooxml.markup import Element
from inspector.formats.pptx.markup import HIDDEN_SHAPE_NAME

_DISPLAY = (DRAW + "display", "{http://openoffice.org/2010/draw}display")


def _is_off_screen(element: Element) -> bool:
    return any(element.get(name) in ("none", "printer") for name in _DISPLAY)


def mark_hidden_shapes(content: Element, styles: Element | None) -> bool:
    """Give them a name that says so, which survives the conversion. Returns whether there were any."""
    layers = () if styles is None else styles.iter(DRAW + "layer")
    hidden_layers = {layer.get(DRAW + "name", "") for layer in layers if _is_off_screen(layer)}
    hidden = [
        one for one in content.iter(DRAW + "*") if _is_off_screen(one) or one.get(DRAW + "layer") in hidden_layers
    ]
    for number, shape in enumerate(hidden):
        shape.set(DRAW + "name", f"{HIDDEN_SHAPE_NAME} {number}")
    return bool(hidden)
