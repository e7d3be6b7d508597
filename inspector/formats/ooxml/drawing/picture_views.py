"""What a document shows of a stored picture: the part that is not cropped away or covered by shapes."""

from __future__ import annotations

import io
import json
import math
import warnings
from typing import TYPE_CHECKING, NamedTuple

from inspector.checks.visibility import CONTRAST_ON_DARK, Patch, is_dark
from inspector.formats.ooxml.drawing.fills import NO_FILL, ShapeFill
from inspector.formats.ooxml.drawing.picture_placement import PictureCrop
from inspector.formats.ooxml.drawing.shapes import DrawnShape
from inspector.formats.ooxml.markup import A, Element
from inspector.model import Box
from inspector.model.colours import BLACK, channels, from_channels

if TYPE_CHECKING:
    from PIL import Image

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
_THUMBNAIL = 128  # In pixels: enough to tell the colour behind a word.
_JPEG_QUALITY = 92
_DIGITS = 4  # Of a share of a picture's side, in its key.
_SEEN_THROUGH = tuple(A + name for name in ("clrChange", "alphaModFix", "duotone", "lum"))
HALF_SEEN = ShapeFill(None, 0.5)  # A picture that may be partly transparent in a way that its pixels do not tell.


class PictureCover(NamedTuple):
    """A shape over a picture."""

    area: Box  # In shares of the cropped picture's sides.
    patch: Patch
    is_caption: bool  # It carries words of its own, as a callout does.


class PictureView(NamedTuple):
    crop: PictureCrop = PictureCrop()
    masks: tuple[tuple[Box, int], ...] = ()  # Each covered area, with the colour that a reader sees there.

    @staticmethod
    def of(crop: PictureCrop, covers: tuple[PictureCover, ...]) -> PictureView:
        return PictureView(crop, tuple((cover.area, cover.patch.colour or BLACK) for cover in covers))

    @property
    def is_whole(self) -> bool:
        return not any(self.crop) and not self.masks

    def encoded(self) -> str:
        return json.dumps(self, separators=(",", ":"))

    @staticmethod
    def decoded(text: str) -> PictureView:
        crop, masks = json.loads(text)
        return PictureView(PictureCrop(*crop), tuple((Box(*area), colour) for area, colour in masks))


def share_of(area: Box, picture: DrawnShape, place: Box) -> Box:
    """An area of the page in shares of the sides of a picture at this place, before it was turned or mirrored."""
    turn, xs, ys = picture.turn, [], []
    cosine, sine = math.cos(math.radians(turn.degrees)), math.sin(math.radians(turn.degrees))
    width, height = picture.size
    for x in (area.x0 - (place.x0 + place.x1) / 2, area.x1 - (place.x0 + place.x1) / 2):
        for y in (area.y0 - (place.y0 + place.y1) / 2, area.y1 - (place.y0 + place.y1) / 2):
            xs.append(0.5 + (x * cosine + y * sine) / (width or 1) * (-1 if turn.mirrored else 1))
            ys.append(0.5 + (y * cosine - x * sine) / (height or 1) * (-1 if turn.upside_down else 1))
    return Box(*(round(min(max(share, 0), 1), _DIGITS) for share in (min(xs), min(ys), max(xs), max(ys))))


def pixel_area(image: Image.Image, area: Box) -> tuple[int, int, int, int]:
    """The pixels that an area touches, and at least one."""
    left, top = min(int(area.x0 * image.width), image.width - 1), min(int(area.y0 * image.height), image.height - 1)
    return left, top, max(math.ceil(area.x1 * image.width), left + 1), max(math.ceil(area.y1 * image.height), top + 1)


def cropped_picture(data: bytes, crop: PictureCrop) -> Image.Image | None:
    """None if the picture cannot be decoded, as with EMF or SVG."""
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):
            image = ImageOps.exif_transpose(Image.open(io.BytesIO(data), formats=_FORMATS))
            return image.crop(pixel_area(image, Box(crop.left, crop.top, 1 - crop.right, 1 - crop.bottom)))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def masked(image: Image.Image, view: PictureView) -> Image.Image:
    if view.masks:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    for area, colour in view.masks:
        image.paste((*channels(colour), 255)[: len(image.mode)], pixel_area(image, area))
    return image


def shown_file(data: bytes, view: PictureView) -> tuple[bytes, str] | None:
    """A file with only the shown pixels, and its extension. Its metadata may hold a thumbnail, and is dropped."""
    if (image := cropped_picture(data, view.crop)) is None:
        return None
    image, file = masked(image, view), io.BytesIO()
    if data.startswith(b"\xff\xd8"):
        image.save(file, "JPEG", quality=_JPEG_QUALITY, comment=b"", xmp=b"")
        return file.getvalue(), ".jpg"
    (image.convert("RGB") if image.mode in ("CMYK", "F", "YCbCr", "LAB") else image).save(file, "PNG")
    return file.getvalue(), ".png"


def is_altered(picture: Element) -> bool:
    """Whether an `a:blip` or a `v:imagedata` is shown in other colours than it is stored, or partly transparent."""
    return bool(picture.get("chromakey")) or any(one.attrib or len(one) for one in picture.iterchildren(*_SEEN_THROUGH))


def thumbnail(data: bytes, crop: PictureCrop) -> Image.Image | None:
    image = cropped_picture(data, crop)
    return image and image.convert("RGBA").resize((_THUMBNAIL, _THUMBNAIL))


def fill_at(small: Image.Image, area: Box) -> ShapeFill:
    """What an area of a thumbnail paints."""
    from PIL import ImageStat

    statistics = ImageStat.Stat(small.crop(pixel_area(small, area)))
    *colour, alpha = statistics.mean
    even = all(high - low < CONTRAST_ON_DARK for low, high in statistics.extrema)
    if even or not alpha:
        return ShapeFill(from_channels(colour), alpha / 255) if alpha else NO_FILL
    # A picture that is mostly black may be a bar with a label. Any other has no colour that stands for it.
    main = from_channels(statistics.median[:3])
    return ShapeFill(None, alpha / 255, main if is_dark(main) else None)
