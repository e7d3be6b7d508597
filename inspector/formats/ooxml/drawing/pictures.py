"""Pictures as blocks, with the text that they show."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from inspector.checks.visibility import Appearance, UnseenText, judge, visibility_warnings
from inspector.formats.ooxml.drawing.metafiles import metafile_text
from inspector.formats.ooxml.drawing.picture_placement import PicturePlacement, ShapeSize
from inspector.formats.ooxml.drawing.picture_views import (
    PictureCover,
    PictureView,
    cropped_picture,
    masked,
    pixel_area,
    shown_file,
)
from inspector.formats.ooxml.package import Package
from inspector.formats.ooxml.warnings import reason_warning
from inspector.model import (
    DOCUMENT,
    Block,
    BlockKind,
    Box,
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
from inspector.model.blocks import REDACTION_MARK
from inspector.model.phrases import count
from inspector.model.reasons import Reason
from inspector.model.reasons.office import Graphic, PartDamage, PictureText
from inspector.model.reasons.visibility import Redacted
from inspector.text.words import letters_and_digits

if TYPE_CHECKING:
    from PIL import Image

    from inspector.ocr.results import Grey

# A picture's key is the names of the packages that hold it, then its own, joined by this. No part's name contains it.
KEY_SEPARATOR = "|"
# If not all of the picture is shown, this and the encoded view follow.
VIEW_SEPARATOR = "||"
# In a picture's description, this comes before the words that a repair read in it.
TRANSCRIPT_LABEL = "Recognised text:"

# In square points. Two sentences of 6 pt text need about this much, so no OCR model is loaded for an icon.
_LEAST_AREA = 8000
# A smaller picture may still be one line of words, if it has this width and height in points, and is this much wider
# than high.
_SHORTEST_LINE, _LOWEST_LINE, _LINE_SHAPE = 72, 6, 4
# In characters. About two sentences in lines of running text are a passage, and so is a large table.
_LONG_LINE, _PASSAGE_LENGTH, _TABLE_LENGTH = 25, 120, 400
# A shape hides writing if it covers as much of a line as a letter or two take up, in squares of the line's thickness.
_COVERED_SQUARES = 0.8
# Pictures may use this share of a file's time limit. The rest is kept for its text, however many pictures it has.
_SHARE_OF_TIME = 0.6
_MISREAD_SHARE = 0.1  # Two readings of one picture differ in fewer of its words.
_EXTENSIONS = frozenset(
    f".{name}"
    for name in ("png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "emf", "wmf", "emz", "wmz", "pict", "pct")
)


class _PictureContent(NamedTuple):
    warnings: tuple[DocumentWarning, ...] = ()
    runs: tuple[Run, ...] = ()
    covered: tuple[Reason, ...] = ()  # Why some of its writing cannot be read.


def stored_picture(package: Package, name: str, encoded_view: str) -> tuple[bytes, str]:
    """A picture as the document shows it, and its extension, which is a picture's whatever the part is called."""
    if not (data := package.binary(name)):
        raise DocumentReadError("The picture is missing or damaged.")
    view = PictureView.decoded(encoded_view) if encoded_view else PictureView()
    if not view.is_whole and (shown := shown_file(data, view)):
        return shown
    if view.masks:
        raise DocumentReadError(
            "A shape covers part of it, and that part cannot be removed from a picture of its type."
        )
    extension = PurePosixPath(name).suffix.lower()
    return data, extension if extension in _EXTENSIONS else ".bin"


def _may_hold_words(size: ShapeSize | None) -> bool:
    if size is None or size.width * size.height >= _LEAST_AREA:
        return True
    return size.width >= max(_SHORTEST_LINE, _LINE_SHAPE * size.height) and size.height >= _LOWEST_LINE


def _cover_reasons(covers: Iterable[PictureCover]) -> list[Reason]:
    """A callout's own words show that it is there to be read, and not to hide anything."""
    reasons = (judge(Appearance(cover=cover.patch)).reason for cover in covers if not cover.is_caption)
    return list(dict.fromkeys(filter(None, reasons)))


def _covers_of_text(image: Image.Image, covers: tuple[PictureCover, ...]) -> Iterator[PictureCover]:
    """The shapes that lie over writing. Only where lines are is looked at, and nothing is read."""
    from inspector.ocr.pictures import grey, text_areas

    lines = text_areas(grey(image)) if covers else []
    for cover in covers:
        area = Box(*pixel_area(image, cover.area))
        if any(area.overlap(line) >= _COVERED_SQUARES * min(line.width, line.height) ** 2 for line in lines):
            yield cover


def _is_passage(text: str) -> bool:
    """A chart's title and legend are long lines too, but they do not follow each other."""
    groups = groupby(text.split("\n"), lambda line: sum(map(str.isalpha, line)) >= _LONG_LINE)
    longest = max((sum(map(len, set(lines))) for worded, lines in groups if worded), default=0)
    return longest >= _PASSAGE_LENGTH or len(text) >= _TABLE_LENGTH


def _is_transcript(description: str, runs: Iterable[Run]) -> bool:
    """Whether a description has a picture's words and all its figures. Word keeps it when the picture is changed."""
    stored = letters_and_digits(description)
    words = [word for run in runs for word in map(letters_and_digits, run.text.split()) if word]
    missing = [word for word in words if word not in stored]
    return len(missing) < _MISREAD_SHARE * len(words) and all(map(str.isalpha, missing))


def _text_in_picture_warning(passage: bool, read: bool) -> DocumentWarning:
    reason = PictureText.PASSAGE if passage else PictureText.LABELS
    remedy = "Its text was read: check names and figures against the picture." if read else None
    return warn(
        Code.TEXT_IN_IMAGE, reason.sentence, reason=reason, severity=None if passage else Severity.INFO, remedy=remedy
    )


def _recognise(picture: Grey, options: Options) -> _PictureContent:
    """Without OCR, a picture gives only the text that is in the cache."""
    if options.ocr is Ocr.NEVER and not options.usable_ocr_cache:
        return _PictureContent()
    from inspector.ocr.cache import cached_result, read_with_cache

    reading = cached_result(picture, options) if options.ocr is Ocr.NEVER else read_with_cache(picture, options)
    if reading is None:
        return _PictureContent()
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
        self.options = options
        self._deadline = time.monotonic() + options.limits.max_file_seconds * _SHARE_OF_TIME
        self._contents: dict[str, _PictureContent] = {}
        self._unasked: dict[str, tuple[Run, ...]] = {}  # Text that was read only to check a description.
        self._unchecked = 0

    def read(
        self, package: Package, name: str, placement: PicturePlacement, covers: tuple[PictureCover, ...], template: Run
    ) -> Iterator[Block | DocumentWarning]:
        """The block of a picture, and its warnings. `template` gives its runs their layer and their source."""
        if name not in package:
            package.report_damage(name, PartDamage.MISSING, holds_text=False)
            return
        view, content = PictureView.of(placement.crop, covers), _PictureContent()
        key = KEY_SEPARATOR.join((*package.route, name)) + ("" if view.is_whole else VIEW_SEPARATOR + view.encoded())
        wanted = covers or _may_hold_words(placement.size) or self.options.ocr is Ocr.ALWAYS
        if wanted and template.layer not in (Layer.HIDDEN, Layer.DELETED):
            if key not in self._contents:
                self._contents[key] = self._examine(package.binary(name), view, covers)
            content = self._contents[key]
        runs = [
            run._replace(layer=template.layer, source=template.source, reason=template.reason, detail=template.detail)
            for run in content.runs
        ]
        redaction = next((reason for reason in content.covered if isinstance(reason, Redacted)), None)
        if redaction:
            # The covered words are never read, so their repeats cannot be masked. The description may well hold them.
            runs.append(
                Run("\n" * bool(runs) + REDACTION_MARK, Layer.REDACTED, source=template.source, reason=redaction)
            )
        elif description := placement.description.strip():
            text, reason = "\n" * bool(runs) + description, Graphic.DESCRIPTION
            runs.append(Run(text, Layer.FURNITURE, source=template.source, reason=reason, left_out=True))
        withheld = bool(view.masks) and cropped_picture(package.binary(name), view.crop) is None
        yield Block(BlockKind.IMAGE, tuple(runs), picture=None if withheld else key, reason=Graphic.PICTURE)
        if withheld:
            yield reason_warning(Code.UNREAD_CONTENT, PictureText.WITHHELD, severity=Severity.INFO)
        if redaction:
            yield from visibility_warnings([UnseenText(redaction, "")])
        elif content.covered:
            yield reason_warning(Code.HIDDEN_TEXT, PictureText.COVERED)
        for warning in content.warnings:
            is_labelled = warning.reason is PictureText.PASSAGE and TRANSCRIPT_LABEL in placement.description
            if is_labelled and _is_transcript(placement.description, self._words(package.binary(name), view, key)):
                warning = reason_warning(Code.TEXT_IN_IMAGE, PictureText.TRANSCRIBED, severity=Severity.INFO)
            yield warning

    def _words(self, data: bytes, view: PictureView, key: str) -> tuple[Run, ...]:
        """The text of a picture that has been examined. It is recognised now if the options left it unread."""
        if not self._contents[key].runs and key not in self._unasked:
            reader = PictureReader(replace(self.options, ocr=Ocr.AUTO))
            reader._deadline = self._deadline
            self._unasked[key] = reader._examine(data, view, ()).runs
        return self._contents[key].runs or self._unasked[key]

    def read_text(self, data: bytes, template: Run) -> Iterator[Block | DocumentWarning]:
        """The text of a whole picture that is in no package, such as a web page's, and its warnings."""
        content = self._examine(data, PictureView(), ())
        if runs := tuple(run._replace(source=template.source) for run in content.runs):
            yield Block(BlockKind.IMAGE, runs, reason=Graphic.PICTURE)
        yield from content.warnings

    def _examine(self, data: bytes, view: PictureView, covers: tuple[PictureCover, ...]) -> _PictureContent:
        if time.monotonic() > self._deadline:
            self._unchecked += 1
            return _PictureContent()
        if text := metafile_text(data):
            # Where its words lie is not known, so none is read from a picture of which a part is not shown.
            wanted = self.options.ocr is not Ocr.NEVER and view.is_whole
            found = _text_in_picture_warning(_is_passage(text), wanted)
            if not wanted:
                return _PictureContent((found,), covered=tuple(_cover_reasons(covers)))
            read = reason_warning(Code.TEXT_RECOGNISED, PictureText.READ_FROM_METAFILE)
            return _PictureContent((found, read), (Run(text, style=Style(engine="EMF")),))
        if (image := cropped_picture(data, view.crop)) is None:
            return _PictureContent((reason_warning(Code.NOT_VERIFIED, PictureText.NOT_DECODED),))
        covered = tuple(_cover_reasons(_covers_of_text(image, covers)))
        return self._examine_pixels(masked(image, view))._replace(covered=covered)

    def _examine_pixels(self, image: Image.Image) -> _PictureContent:
        from inspector.ocr.pictures import TextAmount, grey, text_amount

        picture, ocr = grey(image), self.options.ocr
        if (amount := text_amount(picture)) is TextAmount.NO_TEXT and ocr is not Ocr.ALWAYS:
            return _PictureContent()
        content = _recognise(picture, self.options)
        if amount is TextAmount.NO_TEXT:
            return content
        return content._replace(
            warnings=(_text_in_picture_warning(amount is TextAmount.PASSAGE, bool(content.runs)), *content.warnings)
        )

    def warnings(self) -> Iterator[DocumentWarning]:
        if self._unchecked:
            message = f"There was no time to check {count(self._unchecked, 'picture')} for text."
            remedy = self.options.limits.exceeded("max_file_seconds").remedy
            yield warn(Code.NOT_VERIFIED, message, reason=PictureText.OUT_OF_TIME, remedy=remedy, reference=DOCUMENT)
