"""How a picture is placed in DrawingML or VML: its size on the page, its cropping and its description."""

from __future__ import annotations

import re
from typing import NamedTuple

from inspector.formats.ooxml.markup import A, Element, R, length, local_name

_LENGTH = re.compile(r"(?:^|;)\s*(width|height):([^;]*)")
_OFFICE = "{urn:schemas-microsoft-com:office:office}"
_SHARE = re.compile(r"(?P<number>[0-9]{0,6}\.?[0-9]+)(?P<unit>[%f]?)")
_WHOLE_BY_UNIT = {"%": 100, "f": 65_536}
_DRAWINGML_WHOLE = 100_000  # DrawingML counts in thousandths of a per cent.


class ShapeSize(NamedTuple):
    """In points."""

    width: float
    height: float


class PictureCrop(NamedTuple):
    """The share of a picture that is cut off at each side."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


class PicturePlacement(NamedTuple):
    size: ShapeSize | None
    crop: PictureCrop
    description: str


def _share(text: str | None, whole: int) -> float:
    """A share from 0 to 1. `whole` is the value that stands for 1 where the text has no unit."""
    match = _SHARE.fullmatch(text or "")
    return min(float(match["number"]) / _WHOLE_BY_UNIT.get(match["unit"], whole), 1) if match else 0


def _size_of(shape: Element) -> ShapeSize | None:
    """The size of a DrawingML frame or a VML shape."""
    if (extent := shape.find("{*}extent")) is not None:
        width, height = (length(extent.get(name)) or 0 for name in ("cx", "cy"))
    else:
        lengths = {name: length(size, 0) or 0 for name, size in _LENGTH.findall(shape.get("style", ""))}
        width, height = lengths.get("width", 0), lengths.get("height", 0)
    return ShapeSize(width, height) if width and height else None


def picture_id(picture: Element) -> str | None:
    """The id of the relationship of an `a:blip`, a `v:imagedata` or a `v:fill`."""
    return (
        picture.get(R + "embed") or picture.get(R + "id") or picture.get(R + "link") or picture.get(_OFFICE + "relid")
    )


def placement_of(picture: Element) -> PicturePlacement:
    """The placement of an `a:blip`, a `v:imagedata` or a `v:fill`."""
    parent = next(picture.iterancestors(), picture)
    if local_name(picture) in ("imagedata", "fill"):
        crop = PictureCrop(**{side: _share(picture.get(f"crop{side}"), 1) for side in PictureCrop._fields})
        return PicturePlacement(_size_of(parent), crop, parent.get("alt", ""))
    frame = next(picture.iterancestors("{*}inline", "{*}anchor"), parent)
    names, cut = frame.find("{*}docPr"), parent.find(A + "srcRect")
    # Each side's attribute is named by its first letter.
    crop = (
        PictureCrop()
        if cut is None
        else PictureCrop(**{side: _share(cut.get(side[0]), _DRAWINGML_WHOLE) for side in PictureCrop._fields})
    )
    return PicturePlacement(_size_of(frame), crop, "" if names is None else names.get("descr", ""))
