"""Pictures of one colour, which paint a box as a background colour does."""

from __future__ import annotations

import functools
import io

from lxml import etree

from inspector.formats.html.css.colours import FLAT, FLAT_PICTURE, parse_colour
from inspector.formats.html.css.properties import Written
from inspector.formats.html.css.syntax import components, function_name, significant
from inspector.formats.html.saved_files import SavedFiles
from inspector.model.colours import from_channels

PICTURE_FORMATS = "PNG", "JPEG", "GIF", "BMP", "WEBP"
# A bar is a small picture, and one colour compresses well. Larger pictures are not decoded.
_MOST_BYTES, _MOST_PIXELS = 20_000, 500_000
_OPAQUE = 255


def picture_colour(address: str, files: SavedFiles, base: str | None = None) -> str | None:
    """The colour of a saved picture as CSS writes it, if the picture is opaque and has no other."""
    part = files.find(address, base) if len(address) <= 2 * _MOST_BYTES else None
    colour = _only_colour(part.data) if part and len(part.data) <= _MOST_BYTES else None
    return None if colour is None else f"#{colour:06x}"


def with_flat_pictures(written: tuple[Written, ...], files: SavedFiles, base: str | None = None) -> tuple[Written, ...]:
    """The declarations, with the address of each background picture of one colour replaced by that colour."""
    return tuple(
        (name, _replaced(value, files, base) if name.startswith("background") and "url(" in value else value)
        for name, value in written
    )


def _replaced(value: str, files: SavedFiles, base: str | None) -> str:
    pieces = []
    for token in components(value):
        target = next(iter(significant(token.arguments)), token) if function_name(token) == "url" else token
        colour = picture_colour(target.value, files, base) if target.type in ("url", "string") else None
        pieces.append(f"{FLAT_PICTURE}({colour})" if colour else token.serialize())
    return " ".join(pieces)


@functools.lru_cache(maxsize=64)
def _only_colour(data: bytes) -> int | None:
    if data.lstrip().startswith(b"<"):
        return _svg_colour(data)
    from PIL import Image, ImageStat

    try:
        with Image.open(io.BytesIO(data), formats=PICTURE_FORMATS) as picture:
            if picture.width * picture.height > _MOST_PIXELS or getattr(picture, "is_animated", False):
                return None
            *colours, (least_alpha, _) = ImageStat.Stat(picture.convert("RGBA")).extrema
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    if least_alpha < _OPAQUE or any(high - low > FLAT for low, high in colours):
        return None
    return from_channels((low + high) / 2 for low, high in colours)


def _svg_colour(data: bytes) -> int | None:
    """The colour of a drawing that is one plain rectangle of the drawing's own size."""
    try:
        drawing = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        return None
    shape = drawing.find("{*}rect")
    if shape is None or len(drawing) > 1 or not {"width", "height", "fill"}.issuperset(shape.keys()):
        return None
    sides = "width", "height"
    if not {*sides, "version"}.issuperset(drawing.keys()):
        return None
    if any(shape.get(side, "0") not in ("100%", drawing.get(side)) for side in sides):
        return None
    colour = parse_colour(shape.get("fill", "black").lower())
    return colour.rgb if colour and colour.alpha == 1 else None
