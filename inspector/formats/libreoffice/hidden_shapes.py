"""Hidden shapes and layers of an OpenDocument presentation, which LibreOffice would convert to visible shapes."""

from __future__ import annotations

from inspector.formats.ooxml.markup import Element
from inspector.formats.pptx.markup import HIDDEN_SHAPE_NAME

_DRAW = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_DISPLAY = (_DRAW + "display", "{http://openoffice.org/2010/draw}display")


def _is_off_screen(element: Element) -> bool:
    return any(element.get(name) in ("none", "printer") for name in _DISPLAY)


def mark_hidden_shapes(content: Element, styles: Element | None) -> bool:
    """Give them a name that says so, which survives the conversion. Returns whether there were any."""
    layers = () if styles is None else styles.iter(_DRAW + "layer")
    hidden_layers = {layer.get(_DRAW + "name", "") for layer in layers if _is_off_screen(layer)}
    hidden = [
        one for one in content.iter(_DRAW + "*") if _is_off_screen(one) or one.get(_DRAW + "layer") in hidden_layers
    ]
    for number, shape in enumerate(hidden):
        shape.set(_DRAW + "name", f"{HIDDEN_SHAPE_NAME} {number}")
    return bool(hidden)
