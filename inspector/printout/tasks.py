"""Each function here runs in a worker."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from inspector.formats.protocols import Bitmap
from inspector.intake import Source
from inspector.model import Box, ExtractedDocument, Options
from inspector.pipeline import tasks
from inspector.printout.pages import PaperSize, Printout


def can_print(source: Source, options: Options) -> bool:
    from inspector.formats.libreoffice import printing

    return printing.can_print(source.kind)


def print_pages(source: Source, options: Options, document: ExtractedDocument) -> Printout:
    """The document must have been read with `keep_redacted`, or its redacted words cannot be masked."""
    import pymupdf

    from inspector.formats.libreoffice.printing import as_pdf
    from inspector.printout.matching import PrintoutWord, match, slide_pages

    printed, sizes, words = as_pdf(source, options), [], []
    with pymupdf.open(printed.path) as pdf:
        for number in range(1, len(pdf) + 1):
            page = pdf[number - 1]
            sizes.append(PaperSize(page.rect.width, page.rect.height))
            words += [
                PrintoutWord(number, Box(x0, y0, x1, y1), text) for x0, y0, x1, y1, text, *_ in page.get_text("words")
            ]
    matched = match(document, words, len(sizes))
    masks = defaultdict(list)
    for word in matched.redacted:
        masks[word.page].append(word.box)
    return Printout(printed, sizes, matched.texts, dict(masks), slide_pages(document, len(sizes)))


def render(source: Source, options: Options, number: int, width: int, area: Box | None, masks: Sequence[Box]) -> Bitmap:
    """A page with these boxes black, besides the redactions that the page itself shows."""
    bitmap = tasks.render(source, options, number, width, area)
    if not masks:
        return bitmap
    from PIL import Image, ImageDraw

    image = Image.frombytes("RGB", (bitmap.width, bitmap.height), bitmap.samples)
    left, top = (area.x0, area.y0) if area else (0, 0)
    for box in masks:
        moved = Box(box.x0 - left, box.y0 - top, box.x1 - left, box.y1 - top)
        ImageDraw.Draw(image).rectangle(moved.scaled(bitmap.width / bitmap.page_width).grown(1), "black")
    return bitmap._replace(samples=image.tobytes())
