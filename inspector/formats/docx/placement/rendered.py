"""A real layout by LibreOffice, for the words that the estimate cannot place.

In a copy of the file, each word gets a colour of its own, which hardly differs from its real one. The copy is printed
to a PDF, whose pages are judged like any others. The colours then tell which word of the file each verdict is about.
"""

from __future__ import annotations

import copy
import io
import itertools
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from inspector.formats.docx.placement.measured import InlineItem
from inspector.formats.ooxml.markup import Element, W
from inspector.formats.ooxml.package import PackagePart
from inspector.model import Box, DocumentExtractionError
from inspector.model.colours import BLACK
from inspector.model.options import MEGABYTE
from inspector.model.reasons import Reason
from inspector.model.reasons.visibility import Hidden, Redacted, Unverified

_NUMBER_BITS = 5  # The lowest bits of each channel hold a word's number. With this few, black still looks black.
_NUMBER_MASK = (1 << _NUMBER_BITS) - 1
_MOST_WORDS = (1 << 3 * _NUMBER_BITS) - 2  # The first and the last number would give plain black and white.
_MOST_SECONDS = 60
_LOST_SHARE, _LOST_LETTERS = 0.3, 3  # A word is covered if it loses this share of its letters, or so many.
_SAME_SIZE = 4  # In points. A printed shape may be this much larger or smaller, as its outline adds to its size.
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
# The reasons that a word can get from a shape in front of it.
COVERED = Redacted.UNDER_BAR, Redacted.UNDER_STROKES, Hidden.UNDER_SHAPE, Hidden.UNDER_PICTURE, Unverified.COVER


class RenderedLayout(NamedTuple):
    reasons: Mapping[tuple[Element, int], Reason]  # For each covered word, by its element and its start.
    sizes: frozenset[tuple[int, int]]  # The width and height of all that is painted, in whole points.

    def has_drawn(self, shape: Box) -> bool:
        near = range(-_SAME_SIZE, _SAME_SIZE + 1)
        width, height = round(shape.width), round(shape.height)
        return any((width + across, height + down) in self.sizes for across in near for down in near)


def _numbered_colour(word: InlineItem, number: int) -> int:
    ink = word.format.appearances[0].ink or BLACK
    parts = (((number >> _NUMBER_BITS * at) & _NUMBER_MASK) << 8 * at for at in range(3))
    return ink & ~(_NUMBER_MASK * 0x010101) | sum(parts)


def _run_like(run: Element, content: Element, colour: int | None = None) -> Element:
    """A run with this content, in the other run's format."""
    new, properties = run.makeelement(W + "r"), run.find(W + "rPr")
    new.extend([own := run.makeelement(W + "rPr") if properties is None else copy.deepcopy(properties), content])
    if colour is not None:
        etree.strip_elements(own, W + "color", "{*}textFill")
        etree.SubElement(own, W + "color", {W + "val": f"{colour:06X}"})
    return new


def _split_run(run: Element, colours: Mapping[Element, Mapping[int, int]]) -> Iterator[Element]:
    """A run for each word, with the space after it. `colours` maps a text and a word's start to its colour."""
    for content in list(run):
        if content in colours:
            text, own = content.text or "", colours[content]
            for start, end in itertools.pairwise(sorted({0, *own, len(text)})):
                piece = run.makeelement(W + "t", {_SPACE: "preserve"})
                piece.text = text[start:end]
                yield _run_like(run, piece, own.get(start))
        elif content.tag != W + "rPr":
            yield _run_like(run, content)


def _coloured_copy(main: PackagePart, words: Mapping[int, InlineItem]) -> bytes:
    root = copy.deepcopy(main.root)
    twins = dict(zip(main.root.iter(W + "t"), root.iter(W + "t"), strict=True))
    colours: dict[Element, dict[int, int]] = defaultdict(dict)
    for colour, word in words.items():
        colours[twins[word.element]][word.start] = colour
    for run in {text.getparent() for text in colours}:
        if run is not None and (parent := run.getparent()) is not None:
            for new in _split_run(run, colours):
                run.addprevious(new)
            parent.remove(run)
    file, package = io.BytesIO(), main.package
    room = package.budget.limits.max_file_mb * MEGABYTE
    with zipfile.ZipFile(file, "w") as archive:
        for name in package.names:
            is_main = name.lstrip("/").lower() == main.name.lower()
            archive.writestr(name, etree.tostring(root, encoding="UTF-8") if is_main else package.binary(name))
            if file.tell() > room:
                raise package.budget.limits.exceeded("max_file_mb")
    return file.getvalue()


def _judged(pdf: Path, words: Mapping[int, InlineItem]) -> RenderedLayout:
    import pymupdf

    from inspector.formats.pdf.evidence import PdfPageEvidence
    from inspector.page.rendering import RenderCache
    from inspector.page.verdicts.page import runs_with_visibility

    reasons: dict[tuple[Element, int], Reason] = {}
    lost, sizes = Counter[int](), set[tuple[int, int]]()
    with pymupdf.open(pdf) as document:
        for evidence in (one for one in map(PdfPageEvidence, document) if one.paint.operations):
            sizes.update((round(one.box.width), round(one.box.height)) for one in evidence.paint.operations)
            for span in (run.span for run in runs_with_visibility(evidence, RenderCache(evidence))):
                reason = Unverified.COVER if isinstance(span.reason, Unverified) else span.reason
                word = words.get(colour := span.style.colour or BLACK)
                if word and reason and (isinstance(reason, Redacted) or reason in COVERED):
                    lost[colour] += len(span.text.strip())
                    if lost[colour] >= min(_LOST_SHARE * (word.end - word.start), _LOST_LETTERS):
                        reasons[word.element, word.start] = reason
    return RenderedLayout(reasons, frozenset(sizes))


def rendered_layout(main: PackagePart, words: Sequence[InlineItem]) -> RenderedLayout | None:
    """None if LibreOffice is missing or fails, or if there are too many words to number."""
    from inspector.formats.libreoffice.conversion import PRINTED_DOCX, convert, find_program

    if len(words) > _MOST_WORDS or find_program() is None:
        return None
    by_colour = {_numbered_colour(word, at): word for at, word in enumerate(words, 1) if word.element.tag == W + "t"}
    limits = main.package.budget.limits
    limits = replace(limits, max_file_seconds=min(limits.max_file_seconds // 3, _MOST_SECONDS))
    try:
        pdf = convert(_coloured_copy(main, by_colour), "docx", main.package.scratch, limits, PRINTED_DOCX)
    except DocumentExtractionError:
        return None
    try:
        return _judged(pdf, by_colour)
    finally:
        pdf.unlink()
