"""An open picture file in a worker."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import pymupdf
from PIL import Image

from inspector.formats.pdf.reader import PdfReader
from inspector.formats.protocols import Bitmap
from inspector.intake import Source
from inspector.model import (
    BlockKind,
    Box,
    Code,
    DocumentLimitError,
    DocumentReadError,
    Limits,
    Options,
    Properties,
    Severity,
    warn,
)
from inspector.model.options import MEGABYTE
from inspector.model.phrases import count
from inspector.model.reasons.pages import Damaged, PictureFile
from inspector.ocr.pictures import flattened
from inspector.page.content import EarlierText, FontAnswer, FontQuestion, Overview, PageContent, PriorResults

_SUBFILE_TYPE, _REDUCED = 254, 1  # TIFF 6.0, section 8: a frame with this bit is a thumbnail.
# Cameras and screens state 72 or 96 dpi whatever they show, so a picture larger than A3 at that is taken for A4.
_SCREEN_DPI, _A3_WIDTH, _A4_WIDTH = 96, 842, 595
_COARSEST_DPI, _FINEST_DPI = 10, 2400  # No scanner works outside this range, so such a value has a wrong unit.
_BYTES_A_PIXEL = 12.5  # Three copies in colour while it is turned and flattened, and room for the rest.
_ANIMATED = "gif", "webp", "png"
_DAMAGE = OSError, ValueError, SyntaxError, TypeError, KeyError


@contextmanager
def _decoding(limits: Limits) -> Iterator[None]:
    most, usual = limits.max_memory_mb * MEGABYTE / _BYTES_A_PIXEL, Image.MAX_IMAGE_PIXELS
    # Pillow takes its limit only from this global, and refuses at twice the value.
    Image.MAX_IMAGE_PIXELS = int(min(most / 2, sys.maxsize))
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError as error:
        memory = limits.exceeded("max_memory_mb")
        refusal = DocumentLimitError(
            f"The picture has over {most / 1e6:,.0f} megapixels. {memory.message}", memory.remedy
        )
        refusal.limit = memory.limit
        raise refusal from error
    except _DAMAGE as error:
        raise DocumentReadError("The picture is damaged or cut short.") from error
    finally:
        Image.MAX_IMAGE_PIXELS = usual


def _page_size(image: Image.Image, shown: Image.Image) -> tuple[float, float]:
    """In points. A fax has other resolutions across and down."""
    stated = [float(dpi) for dpi in image.info.get("dpi", ())]
    across, down = (
        stated if stated and all(_COARSEST_DPI < dpi <= _FINEST_DPI for dpi in stated) else (_SCREEN_DPI, _SCREEN_DPI)
    )
    width, height = image.width * 72 / across, image.height * 72 / down
    if (shown.width > shown.height) != (image.width > image.height):
        width, height = height, width
    arbitrary = round(max(across, down)) <= _SCREEN_DPI and min(width, height) > _A3_WIDTH
    scale = _A4_WIDTH / min(width, height) if arbitrary else 1
    return max(width * scale, 1), max(height * scale, 1)


class PictureFrame(NamedTuple):
    stored: Image.Image
    shown: Image.Image
    width: float  # Of its page, in points.
    height: float


class ImageReader:
    def __init__(self, source: Source, options: Options) -> None:
        self._options = options
        self._current: tuple[int, PdfReader] | None = None
        with _decoding(options.limits):
            self._image = Image.open(source.path, formats=["PNG", "JPEG", "TIFF", "WEBP", "BMP", "GIF"])
            self._frames, self._broken = self._find_pages() if self._image.format == "TIFF" else ([0], False)

    def _find_pages(self) -> tuple[list[int], bool]:
        """The frames of a TIFF that are pages, and whether their chain breaks off."""
        frames: list[int] = []
        while len(frames) <= self._options.limits.max_pages:
            if not frames or not self._image.getexif().get(_SUBFILE_TYPE, 0) & _REDUCED:
                frames.append(self._image.tell())
            try:
                self._image.seek(self._image.tell() + 1)
            except EOFError:
                return frames, False
            except _DAMAGE:
                return frames, True
        raise self._options.limits.exceeded("max_pages")

    def frame(self, number: int) -> PictureFrame:
        """It is valid until the next is asked for."""
        with _decoding(self._options.limits):
            self._image.seek(self._frames[number - 1])
            shown = flattened(self._image)
            return PictureFrame(self._image, shown, *_page_size(self._image, shown))

    def _reader(self, number: int) -> PdfReader:
        """The reader of a PDF whose only page is this one."""
        if self._current is None or self._current[0] != number:
            _, shown, width, height = self.frame(number)
            colours = pymupdf.csGRAY if shown.mode == "L" else pymupdf.csRGB
            pixmap = pymupdf.Pixmap(colours, shown.width, shown.height, shown.tobytes(), False)
            document = pymupdf.open()
            page = document.new_page(width=width, height=height)
            page.insert_image(page.rect, pixmap=pixmap, keep_proportion=False)
            self._current = number, PdfReader(document, self._options)
        return self._current[1]

    def overview(self) -> Overview:
        # A JPEG that holds a second picture, as phones write them, is an MPO to Pillow.
        kind = "jpeg" if self._image.format == "MPO" else str(self._image.format).lower()
        message = f"The file breaks off after {count(len(self._frames), 'page')}."
        damage = warn(Code.DAMAGED_FILE, message, reason=Damaged.PAGES_CUT_OFF, severity=Severity.ERROR)
        moves = kind in _ANIMATED and getattr(self._image, "is_animated", False)
        animation = warn(Code.UNREAD_CONTENT, PictureFile.ANIMATION.sentence, reason=PictureFile.ANIMATION)
        return Overview(
            properties=Properties(media_type=f"image/{kind}"),
            labels=(None,) * len(self._frames),
            warnings=(damage,) if self._broken else (animation,) if moves else (),
        )

    def read_page(self, number: int, prior: PriorResults, recognise: bool) -> PageContent:
        content = self._reader(number).read_page(1, prior, recognise)
        text = tuple(block for block in content.blocks if block.kind is not BlockKind.IMAGE)
        # The layout's summary counts blocks, so it no longer fits once the picture itself is left out.
        layout = content.layout if len(text) == len(content.blocks) else None
        # A picture has no other text, so even a word or two in it are worth looking for.
        return replace(
            content, page=replace(content.page, number=number), blocks=text, layout=layout, recognisable=True
        )

    def pages_to_search(self, numbers: Sequence[int]) -> list[int]:
        return []

    def secrets(self, number: int) -> frozenset[str]:
        return frozenset()

    def earlier_text(self) -> EarlierText:
        return EarlierText()

    def answer(self, question: FontQuestion) -> FontAnswer | None:
        return self._reader(question.pages[0]).answer(question._replace(pages=(1,), sample_pages=(1,)))

    def render(self, number: int, width: int, area: Box | None = None, masked: bool = True) -> Bitmap:
        return self._reader(number).render(1, width, area, masked)

    def words(self, number: int) -> list[tuple[Box, str]]:
        return []
