"""Pictures as blocks, with the text that they show."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from inspector.formats.docx.metafiles import metafile_text
from inspector.formats.docx.package import Package
from inspector.formats.docx.placing import Placing
from inspector.model import (
    DOCUMENT,
    Block,
    BlockKind,
    Code,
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

if TYPE_CHECKING:
    from inspector.ocr.results import Grey

# Between the parts of a picture's key. No part's name holds it.
KEY_SEPARATOR = "|"

# In square points. Two sentences of 6 pt text need about this much, so icons and logos cost no model.
_LEAST_AREA = 8000
# In characters: about two sentences.
_PASSAGE = 120
# The rest of a file's time is kept for its text, however many pictures it has.
_SHARE_OF_TIME = 0.6


class _Content(NamedTuple):
    warnings: tuple[DocumentWarning, ...] = ()
    runs: tuple[Run, ...] = ()


def _cropped(picture: Grey, crop: tuple[float, ...]) -> Grey:
    """What a reader sees of a picture. Word keeps the parts that are cut off."""
    (height, width), (left, top, right, bottom) = picture.shape, crop
    return picture[round(top * height) : round((1 - bottom) * height), round(left * width) : round((1 - right) * width)]


def _holds_text(passage: bool, read: bool) -> DocumentWarning:
    message = "A picture holds a passage of text." if passage else "A picture holds a few labels."
    remedy = "Its text was read: check names and figures against the picture." if read else None
    return warn(Code.TEXT_IN_IMAGE, message, severity=None if passage else Severity.INFO, remedy=remedy)


def _recognise(picture: Grey, languages: tuple[str, ...]) -> _Content:
    from inspector.ocr.page import read_picture

    reading = read_picture(picture, languages)
    lines = [placed.line for placed in reading.lines]
    runs = tuple(
        Run("\n" * bool(number) + line.text, style=Style(engine=line.engine), confidence=line.confidence)
        for number, line in enumerate(lines)
    )
    warnings = [warn(Code.TEXT_RECOGNISED, f"OCR read {count(len(lines), 'line')} of a picture.")] if lines else []
    if reading.unread:
        warnings.append(
            warn(Code.NOT_VERIFIED, f"OCR could not read {count(len(reading.unread), 'line')} of a picture.")
        )
    return _Content(tuple(warnings), runs)


class Pictures:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._deadline = time.monotonic() + options.limits.max_file_seconds * _SHARE_OF_TIME
        self._contents: dict[tuple[str, tuple[float, ...]], _Content] = {}
        self._unchecked = 0

    def read(self, package: Package, name: str, placing: Placing, label: Run) -> Iterator[Block | DocumentWarning]:
        """The block of a picture, and its warnings. `label` gives its runs their layer and their source."""
        if name not in package:
            package.damaged(name, "is missing", holds_text=False)
            return
        key, content = KEY_SEPARATOR.join((*package.route, name)), _Content()
        large = placing.size is None or placing.size[0] * placing.size[1] >= _LEAST_AREA
        if label.layer not in (Layer.HIDDEN, Layer.DELETED) and (large or self._options.ocr is Ocr.ALWAYS):
            if (key, placing.crop) not in self._contents:
                self._contents[key, placing.crop] = self._examine(package, name, placing)
            content = self._contents[key, placing.crop]
        runs = [run._replace(layer=label.layer, source=label.source, reason=label.reason) for run in content.runs]
        if description := placing.description.strip():
            text, reason = "\n" * bool(runs) + description, "A picture's description"
            runs.append(Run(text, Layer.FURNITURE, source=label.source, reason=reason, left_out=True))
        yield Block(BlockKind.IMAGE, tuple(runs), picture=key, reason="A picture")
        yield from content.warnings

    def _examine(self, package: Package, name: str, placing: Placing) -> _Content:
        if time.monotonic() > self._deadline:
            self._unchecked += 1
            return _Content()
        data, ocr = package.binary(name), self._options.ocr
        if text := metafile_text(data):
            wanted = ocr is not Ocr.NEVER and not any(placing.crop)
            found = _holds_text(len(text) >= _PASSAGE, wanted)
            if not wanted:
                return _Content((found,))
            read = warn(Code.TEXT_RECOGNISED, "The text of a picture was taken from its drawing commands.")
            return _Content((found, read), (Run(text, style=Style(engine="EMF")),))
        from inspector.ocr.pictures import TextAmount, decoded, text_amount

        if (picture := decoded(data)) is None:
            message = "A picture could not be decoded, so it was not checked for text."
            return _Content((warn(Code.NOT_VERIFIED, message),))
        picture = _cropped(picture, placing.crop)
        if (amount := text_amount(picture)) is TextAmount.NO_TEXT and (ocr is not Ocr.ALWAYS or not picture.size):
            return _Content()
        content = _Content() if ocr is Ocr.NEVER else _recognise(picture, self._options.languages)
        if amount is TextAmount.NO_TEXT:
            return content
        return content._replace(
            warnings=(_holds_text(amount is TextAmount.PASSAGE, bool(content.runs)), *content.warnings)
        )

    def warnings(self) -> Iterator[DocumentWarning]:
        if self._unchecked:
            message = f"There was no time to check {count(self._unchecked, 'picture')} for text."
            remedy = self._options.limits.exceeded("max_file_seconds").remedy
            yield warn(Code.NOT_VERIFIED, message, remedy=remedy, reference=DOCUMENT)
