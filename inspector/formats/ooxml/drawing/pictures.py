"""Pictures as blocks, with the text that they show."""

from __future__ import annotations

import time
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from inspector.formats.ooxml.drawing.metafiles import metafile_text
from inspector.formats.ooxml.drawing.picture_placement import PictureCrop, PicturePlacement
from inspector.formats.ooxml.package import Package
from inspector.formats.ooxml.warnings import reason_warning
from inspector.model import (
    DOCUMENT,
    Block,
    BlockKind,
    Code,
    DocumentReadError,
    DocumentWarning,
    Layer,
    Ocr,
    Options,
    Run,
    Severity,
    Style,
    warn,
)
from inspector.model.phrases import count
from inspector.model.reasons.office import Graphic, PartDamage, PictureText

if TYPE_CHECKING:
    from inspector.ocr.results import Grey

# A picture's key is the names of the packages that hold it, then its own, joined by this. No part's name contains it.
KEY_SEPARATOR = "|"

# In square points. Two sentences of 6 pt text need about this much, so no OCR model is loaded for an icon.
_LEAST_AREA = 8000
# In characters. About two sentences count as a passage; less text counts as labels.
_PASSAGE_LENGTH = 120
# Pictures may use this share of a file's time limit. The rest is kept for its text, however many pictures it has.
_SHARE_OF_TIME = 0.6
_EXTENSIONS = frozenset(
    f".{name}"
    for name in ("png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "emf", "wmf", "emz", "wmz", "pict", "pct")
)


class _PictureContent(NamedTuple):
    warnings: tuple[DocumentWarning, ...] = ()
    runs: tuple[Run, ...] = ()


def stored_picture(package: Package, name: str) -> tuple[bytes, str]:
    """A picture's bytes and its extension. That becomes part of a file's name, so only a picture's is accepted."""
    if not (data := package.binary(name)):
        raise DocumentReadError("The picture is missing or damaged.")
    extension = PurePosixPath(name).suffix.lower()
    return data, extension if extension in _EXTENSIONS else ".bin"


def _cropped(picture: Grey, crop: PictureCrop) -> Grey:
    """What a reader sees of a picture. The file also stores the parts that are cut off."""
    height, width = picture.shape
    rows = slice(round(crop.top * height), round((1 - crop.bottom) * height))
    return picture[rows, round(crop.left * width) : round((1 - crop.right) * width)]


def _text_in_picture_warning(passage: bool, read: bool) -> DocumentWarning:
    reason = PictureText.PASSAGE if passage else PictureText.LABELS
    remedy = "Its text was read: check names and figures against the picture." if read else None
    return warn(
        Code.TEXT_IN_IMAGE, reason.sentence, reason=reason, severity=None if passage else Severity.INFO, remedy=remedy
    )


def _recognise(picture: Grey, languages: tuple[str, ...]) -> _PictureContent:
    from inspector.ocr.page import read_picture

    reading = read_picture(picture, languages)
    lines = [placed.line for placed in reading.lines]
    runs = tuple(
        Run("\n" * bool(number) + line.text, style=Style(engine=line.engine), confidence=line.confidence)
        for number, line in enumerate(lines)
    )
    warnings = []
    if lines:
        message = f"OCR read {count(len(lines), 'line')} of a picture."
        warnings.append(warn(Code.TEXT_RECOGNISED, message, reason=PictureText.READ_BY_OCR))
    if reading.unread:
        message = f"OCR could not read {count(len(reading.unread), 'line')} of a picture."
        warnings.append(warn(Code.NOT_VERIFIED, message, reason=PictureText.UNREAD_LINES))
    return _PictureContent(tuple(warnings), runs)


class PictureReader:
    """Reads the pictures of one file. A picture that is placed several times is examined once."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._deadline = time.monotonic() + options.limits.max_file_seconds * _SHARE_OF_TIME
        self._contents: dict[tuple[str, PictureCrop], _PictureContent] = {}
        self._unchecked = 0

    def read(
        self, package: Package, name: str, placement: PicturePlacement, template: Run
    ) -> Iterator[Block | DocumentWarning]:
        """The block of a picture, and its warnings. `template` gives its runs their layer and their source."""
        if name not in package:
            package.report_damage(name, PartDamage.MISSING, holds_text=False)
            return
        key, content = KEY_SEPARATOR.join((*package.route, name)), _PictureContent()
        large = placement.size is None or placement.size.width * placement.size.height >= _LEAST_AREA
        if template.layer not in (Layer.HIDDEN, Layer.DELETED) and (large or self._options.ocr is Ocr.ALWAYS):
            if (key, placement.crop) not in self._contents:
                self._contents[key, placement.crop] = self._examine(package, name, placement)
            content = self._contents[key, placement.crop]
        runs = [
            run._replace(layer=template.layer, source=template.source, reason=template.reason, detail=template.detail)
            for run in content.runs
        ]
        if description := placement.description.strip():
            text, reason = "\n" * bool(runs) + description, Graphic.DESCRIPTION
            runs.append(Run(text, Layer.FURNITURE, source=template.source, reason=reason, left_out=True))
        yield Block(BlockKind.IMAGE, tuple(runs), picture=key, reason=Graphic.PICTURE)
        yield from content.warnings

    def _examine(self, package: Package, name: str, placement: PicturePlacement) -> _PictureContent:
        if time.monotonic() > self._deadline:
            self._unchecked += 1
            return _PictureContent()
        data, ocr = package.binary(name), self._options.ocr
        if text := metafile_text(data):
            wanted = ocr is not Ocr.NEVER and not any(placement.crop)
            found = _text_in_picture_warning(len(text) >= _PASSAGE_LENGTH, wanted)
            if not wanted:
                return _PictureContent((found,))
            read = reason_warning(Code.TEXT_RECOGNISED, PictureText.READ_FROM_METAFILE)
            return _PictureContent((found, read), (Run(text, style=Style(engine="EMF")),))
        from inspector.ocr.pictures import TextAmount, decoded, text_amount

        if (picture := decoded(data)) is None:
            return _PictureContent((reason_warning(Code.NOT_VERIFIED, PictureText.NOT_DECODED),))
        picture = _cropped(picture, placement.crop)
        if (amount := text_amount(picture)) is TextAmount.NO_TEXT and (ocr is not Ocr.ALWAYS or not picture.size):
            return _PictureContent()
        content = _PictureContent() if ocr is Ocr.NEVER else _recognise(picture, self._options.languages)
        if amount is TextAmount.NO_TEXT:
            return content
        return content._replace(
            warnings=(_text_in_picture_warning(amount is TextAmount.PASSAGE, bool(content.runs)), *content.warnings)
        )

    def warnings(self) -> Iterator[DocumentWarning]:
        if self._unchecked:
            message = f"There was no time to check {count(self._unchecked, 'picture')} for text."
            remedy = self._options.limits.exceeded("max_file_seconds").remedy
            yield warn(Code.NOT_VERIFIED, message, reason=PictureText.OUT_OF_TIME, remedy=remedy, reference=DOCUMENT)
