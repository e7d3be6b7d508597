"""Tells an OCR layer from hidden text. Both are unseen, but an OCR layer lies on a picture of its words."""

from __future__ import annotations

from inspector.checks.visibility import Appearance
from inspector.model import Box, Layer
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.model.reasons.visibility import Hidden
from inspector.page.evidence import PageEvidence
from inspector.page.glyphs.runs import GlyphRun, text_amount, text_of
from inspector.page.rendering import GREEN, RenderCache, RenderedArea
from inspector.page.verdicts.visibility.covered_unseen import with_blanked_words
from inspector.page.verdicts.visibility.detection import judged
from inspector.page.verdicts.visibility.pictured_words import picture_shows
from inspector.text.plausibility import looks_like_language

OCR_LAYER_REASONS = Hidden.NO_INK, Hidden.UNDER_PICTURE  # The two ways in which OCR programs hide their text.
_INK_LEVELS = 30  # Out of 255. Faded print differs from its paper by this much, and the grain of paper by less.
# Around a line of print, at least these shares of the pixels are ink and paper. A photo has no paper.
_INK_SHARE, _PAPER_SHARE = 0.01, 0.4
_SENTENCE = 20  # OCR programs take specks on empty paper for letters, but never for this many in a line.
_FEW_LINES = 3  # So few lines of real words may be a message that was slipped onto a scan.
_COPY_LENGTH = 1.2  # A copy made by OCR is at most this many times as long as the original, so it adds no words.
_COPY_LIKENESS = 75  # Out of 100. It leaves room for the mistakes of OCR.
# Even a poor scan has word-shaped blobs for this share of its OCR layer's characters. A photo has fewer.
_BLOB_SHARE = 0.2
_PROBES = 40  # Looking at this many runs is enough to tell what most of them lie on.


def _ink_share(run: GlyphRun, rendered: RenderedArea) -> float:
    """The share of ink in the picture around a run. It looks a line further, as OCR layers are often shifted."""
    import numpy as np

    green = rendered.without_text[rendered.window(run.span.box.grown(run.size))][..., GREEN].astype(np.int16)
    return float((np.abs(green - np.median(green)) > _INK_LEVELS).mean())


def _blob_characters(rendered: RenderedArea) -> float:
    from inspector.page.verdicts.missing.blobs import find_word_blobs

    return find_word_blobs(rendered.without_text[..., GREEN].copy()).characters


def _with_copies_marked(runs: list[GlyphRun], page: Box) -> list[GlyphRun]:
    """Running OCR on a digital page leaves an unseen copy of its words on top of them."""
    seen = SpatialIndex(((run.span.box, run) for run in runs if run.span.layer is Layer.BODY), page.height)
    found = []
    for run in runs:
        if run.span.reason is Hidden.NO_INK and (under := seen.overlapping(run.span.box, MOST_NEIGHBOURS)):
            from rapidfuzz import fuzz

            stored, shown = ("".join(text_of(some).split()) for some in ([run], under))
            if len(stored) <= _COPY_LENGTH * len(shown) and fuzz.partial_ratio(stored, shown) >= _COPY_LIKENESS:
                run = judged(run, Appearance(not_drawn=Hidden.COPY))
        found.append(run)
    return found


def with_ocr_layer(runs: list[GlyphRun], evidence: PageEvidence, renderings: RenderCache) -> list[GlyphRun]:
    """The runs, with those of an OCR layer moved back to the body."""
    if not any(run.span.reason in OCR_LAYER_REASONS for run in runs):
        return runs
    runs = _with_copies_marked(runs, evidence.area)
    unseen = [run for run in runs if run.span.reason in OCR_LAYER_REASONS]
    if not unseen:
        return runs
    rendered = renderings.covering(Box.around(run.span.box.grown(run.size) for run in unseen))
    probes = unseen[:: len(unseen) // _PROBES + 1]
    on_print = [run for run in probes if _INK_SHARE <= _ink_share(run, rendered) <= 1 - _PAPER_SHARE]
    seen = sum(len(run.span.text) for run in runs if run.span.layer is Layer.BODY)
    # Unseen text that lies on print and is most of the page's text is an OCR layer, though perhaps a garbled one.
    evident = 2 * len(text_of(on_print)) > len(text_of(probes)) and len(text_of(unseen)) > seen
    if evident and looks_like_language(text_of(unseen)):
        evident = len(unseen) > _FEW_LINES and _blob_characters(rendered) >= _BLOB_SHARE * text_amount(unseen)
    if not evident and not (on_print and picture_shows(on_print, evidence)):
        return runs

    def belongs(run: GlyphRun) -> bool:
        """A sentence on empty paper was added to the layer, and stays hidden."""
        return sum(map(str.isalpha, run.span.text)) < _SENTENCE or _ink_share(run, rendered) >= _INK_SHARE

    runs = [
        run.moved_to(Layer.BODY, None)._replace(ocr_layer=True)
        if run.span.reason in OCR_LAYER_REASONS and belongs(run)
        else run
        for run in runs
    ]
    return with_blanked_words(runs, evidence)
