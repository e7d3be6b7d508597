"""The words of our own text that we cannot vouch for, and for which the other side must not be blamed."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from inspector.comparison.pairing.tokens import TokenizedText
from inspector.export.provenance import ProvenanceIndex
from inspector.model import Box, Code, ExtractedDocument, Reference, Verdict, page_reference
from inspector.model.attachments import pages_by_reference
from inspector.model.blocks import DOUBTFUL
from inspector.model.joining import placed_runs
from inspector.model.packed_tables import run_kinds

# Characters that stand for a glyph whose meaning we do not know.
_UNKNOWN = re.compile(r"[\ufffd\ue000-\uf8ff]+")


def _doubted_boxes(document: ExtractedDocument) -> dict[Reference, list[Box]]:
    """The places of text that could not be verified, and of glyphs whose shape is not their character."""
    boxes: dict[Reference, list[Box]] = defaultdict(list)
    for warning in document.warnings:
        if warning.code is Code.NOT_VERIFIED:
            boxes[warning.reference] += warning.boxes
    for glyph in (glyph for font in document.fonts for glyph in font.glyphs if not glyph.mended):
        for number, box in glyph.places:
            boxes[page_reference(number)].append(box)
    return boxes


class DoubtfulWords:
    """`unreliable` words need no partner. `uncertain` words are on the page, but we may have misread them."""

    def __init__(self, provenance: ProvenanceIndex, words: TokenizedText) -> None:
        document = provenance.document
        self.unreliable: set[int] = set(self._beside_unknown_glyphs(words, len(document.text)))
        self.uncertain: set[int] = set()
        pages, doubted = pages_by_reference(document), _doubted_boxes(document)
        for placed in provenance.blocks:
            page, boxes = pages.get(placed.part.reference), doubted.get(placed.part.reference, ())
            if page and page.verdict is Verdict.OCR:
                self.uncertain.update(words.between(placed.start, placed.end))
            if not boxes and all(run.confidence is None for run in run_kinds(placed.block)):
                continue
            # On a page with a sound text layer, OCR has read the labels of a chart or a picture.
            labels = page is not None and page.verdict is Verdict.OK
            for start, end, run in placed_runs(placed, document.include):
                if run.confidence is not None:
                    level = self.unreliable if labels or run.confidence < DOUBTFUL else self.uncertain
                    level.update(words.between(start, end))
                elif run.box and any(map(run.box.overlap, boxes)):
                    self.uncertain.update(words.between(start, end))

    @staticmethod
    def _beside_unknown_glyphs(words: TokenizedText, end: int) -> Iterator[int]:
        for match in _UNKNOWN.finditer(words.text, 0, end):
            after = words.between(0, match.start()).stop
            if after and words.ends[after - 1] == match.start():
                yield after - 1
            yield from words.between(match.end(), match.end() + 1)

    def __contains__(self, word: int) -> bool:
        return word in self.unreliable or word in self.uncertain
