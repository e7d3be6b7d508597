"""The evidence for a warning: a crop of its page or, in a file without pages, its picture or its passage."""

from __future__ import annotations

import base64
import io
import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from inspector.checks.masking import without_redacted_text
from inspector.intake import Source
from inspector.model import (
    Block,
    Box,
    Code,
    DocumentExtractionError,
    DocumentWarning,
    ExtractedDocument,
    ExtractionCancelledError,
    Layer,
    Options,
    Page,
    Run,
)
from inspector.model.attachments import pages_by_reference
from inspector.model.blocks import REDACTION_MARK
from inspector.model.joining import block_text
from inspector.model.phrases import cut_before
from inspector.pipeline import Extraction, tasks
from inspector.workers import Task

if TYPE_CHECKING:
    from PIL.Image import Image

_CROP_PIXELS = 1100  # This width is sharp when printed across half a page.
_MARGIN = 26  # Points around the evidence: a line or two.
_NARROWEST = 0.85  # Of the page's width, so that a single word is seen in its line.
_TALLEST = 0.6  # Of the crop's width. Taller evidence is cut off at the bottom.
_CLEARANCE = 2  # Points between an outline and the text within it.
_MOST_OUTLINES = 200  # More would only cover the crop, and merging them takes quadratic time.
_MOST_REVEALED = 20  # Runs. More would cover the page that they are hidden on.
_LARGEST_PNG = 60_000  # Bytes. A larger crop is a scan or a photo, which JPEG packs better.
_CONTEXT, _MOST_QUOTED = 120, 400  # Characters of a passage: around what is marked, and of that itself.
# An unreadable page cannot be drawn, and a recognised one is already shown by the warning that called for OCR.
_UNPICTURED = (Code.UNREADABLE_PAGE, Code.TEXT_RECOGNISED)
_MARKED = (Layer.HIDDEN, Layer.DELETED, Layer.GARBLED, Layer.REDACTED)


class Crop(NamedTuple):
    data_url: str
    area: Box
    outlines: Sequence[Box] = ()


def _data_url(image: Image) -> str:
    for kind in ("png", "jpeg"):
        image.save(file := io.BytesIO(), kind)
        if file.tell() <= _LARGEST_PNG:
            break
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"


def _crop_page(source: Source, options: Options, number: int, area: Box, outlines: Sequence[Box]) -> Crop:
    """Runs in a worker. Rendering masks what is redacted."""
    from PIL import Image

    bitmap = tasks.render(source, options, number, _CROP_PIXELS, area)
    return Crop(_data_url(Image.frombytes("RGB", (bitmap.width, bitmap.height), bitmap.samples)), area, outlines)


def _shrink_picture(source: Source, options: Options, key: str) -> Crop:
    """Runs in a worker."""
    from PIL import Image

    picture = Image.open(io.BytesIO(tasks.picture(source, options, key)[0])).convert("RGBA")
    picture.thumbnail((_CROP_PIXELS, _CROP_PIXELS))
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
    return Crop(_data_url(flat), Box(0, 0, *flat.size))


def _merged(boxes: Sequence[Box]) -> list[Box]:
    """One outline for boxes that touch, such as the lines of a paragraph."""
    outlines: list[Box] = []
    for box in boxes:
        touching = [one for one in outlines if one.overlap(box)]
        outlines = [*(one for one in outlines if one not in touching), Box.around([box, *touching])]
    return outlines


def _area(page_box: Box, outlines: Sequence[Box]) -> Box:
    """The part of a page to show: around the outlines, or the whole page if there are none."""
    if not outlines:
        return page_box
    around = Box.around(outlines).grown(_MARGIN)
    width = min(max(around.width, _NARROWEST * page_box.width), page_box.width)
    left = min(max((around.x0 + around.x1 - width) / 2, 0), page_box.width - width)
    top = max(around.y0, 0)
    whole = around.height > _TALLEST * page_box.height
    return page_box if whole else Box(left, top, left + width, min(around.y1, top + _TALLEST * width, page_box.height))


def _start(extraction: Extraction, warning: DocumentWarning, subject: Page | Block) -> Task[Crop]:
    member, submit = extraction.member(warning.reference.attachments), extraction.pool.submit
    source, options = member.source, member.options
    if isinstance(subject, Block):
        return submit(_shrink_picture, *extraction.picture_holder(subject.picture or ""), limits=options.limits)
    page_box = Box(0, 0, subject.width or 0, subject.height or 0)
    outlines = _merged(
        [box.grown(_CLEARANCE) for box in warning.boxes if page_box.overlap(box.grown(1))][:_MOST_OUTLINES]
    )
    return submit(
        _crop_page, source, options, subject.number, _area(page_box, outlines), outlines, limits=options.limits
    )


def crops(document: ExtractedDocument, extraction: Extraction, most: int) -> dict[int, Crop]:
    """Up to `most` crops, by the index of their warning. Each kind of warning gets one before any gets a second."""
    pages = {reference: page for reference, page in pages_by_reference(document).items() if page.width and page.height}
    pictures = {block.id: block for block in document.blocks if block.picture and block.page is None}
    seen: Counter[Code] = Counter()
    subjects: dict[int, Page | Block] = {}
    priorities: dict[int, tuple[int, int]] = {}
    for index, warning in enumerate(document.warnings):
        subject = pages.get(warning.reference) or pictures.get(warning.block or "")
        if subject and warning.code not in _UNPICTURED:
            seen[warning.code] += 1
            subjects[index], priorities[index] = subject, (seen[warning.code], -warning.severity.rank)
    chosen = sorted(subjects, key=priorities.__getitem__)[:most]
    started = {index: _start(extraction, document.warnings[index], subjects[index]) for index in chosen}
    found = {}
    for index, task in started.items():
        try:
            found[index] = task.result()
        except ExtractionCancelledError:
            raise
        except DocumentExtractionError:
            continue  # The warning is listed without a picture.
    return found


def revealed(document: ExtractedDocument, warning: DocumentWarning) -> list[Run]:
    """The hidden lines that a warning is about. They are written over its crop, which shows nothing there."""
    blocks = (block for part in document.all_parts if part.reference == warning.reference for block in part.blocks)
    hidden = (run for block in blocks for run in block.runs if run.layer is Layer.HIDDEN)
    outlines = warning.boxes[:_MOST_OUTLINES] if warning.code is Code.HIDDEN_TEXT else ()
    runs = [run for run in hidden if (box := run.box) and box.width > box.height and any(map(box.overlap, outlines))]
    return runs if len(runs) <= _MOST_REVEALED else []


def passage(block: Block, previous: Block | None) -> list[tuple[Layer | None, str]]:
    """A block's first hidden, deleted, garbled or redacted text, with the words around it.

    If the whole block is such text, the end of the `previous` one shows where it stands.
    """
    block = without_redacted_text(block)
    starts = {cell.start for cell in block.cells[1:]}
    texts = [run.text for run in block.runs]
    gaps = [" | " * (index in starts) for index in range(len(texts))]
    first = next((index for index, run in enumerate(block.runs) if run.layer in _MARKED), 0)
    before = "".join(map(operator.add, gaps[:first], texts[:first]))
    if previous and not previous.cells and all(run.layer in _MARKED for run in block.runs):
        before = f"{block_text(without_redacted_text(previous))} ".lstrip()
    pieces: list[tuple[Layer | None, str]] = [
        (None, cut_before(before[-_CONTEXT:]) if len(before) > _CONTEXT else before)
    ]
    room = _MOST_QUOTED
    for run, gap, text in zip(block.runs[first:], gaps[first:], texts[first:], strict=True):
        pieces += [(None, gap)] if gap else []
        pieces.append((run.layer if run.layer in _MARKED else None, text[:room]))
        if (room := room - max(len(text), 1)) < 0:
            pieces.append((None, "…"))
            break
    return list(_with_bars(pieces))


def _with_bars(pieces: Sequence[tuple[Layer | None, str]]) -> Iterator[tuple[Layer | None, str]]:
    """A secret in the block before, or repeated in hidden text, is shown as a bar too."""
    for layer, text in pieces:
        for at, words in enumerate([text] if layer is Layer.REDACTED else text.split(REDACTION_MARK)):
            if at:
                yield Layer.REDACTED, REDACTION_MARK
            yield layer, words
