"""Telling an OCR layer from hidden text. Both are unseen, but an OCR layer lies on a picture of its words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from inspector.formats.pdf.reading.evidence import Evidence
from inspector.formats.pdf.reading.passages import Passage, amount, text_of
from inspector.model import Box, Layer
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.page.verdicts.hiding import Hiding
from inspector.text.plausibility import looks_like_language

if TYPE_CHECKING:
    from inspector.formats.pdf.reading.views import Views

# Levels out of 255: faded print differs from its paper by this much, and the grain of paper by less.
_INK = 30
# Around a line of print, at least these shares of the pixels are ink and paper. A photo has no paper.
_INK_SHARE, _PAPER_SHARE = 0.01, 0.4
# OCR programs also take specks for letters, but not for this many.
_SENTENCE = 20
_FEW_LINES = 3  # So few lines of real words may be a message that was slipped onto a scan.
# A copy made by OCR has its slips, but no room for more words. Likeness is out of 100.
_COPY_LENGTH, _COPY_LIKENESS = 1.2, 75
_PICTURED_SHARE = 0.2  # Of an OCR layer's characters: a poor scan has more word-shaped marks, and a photo fewer.
_PROBES = 40  # Passages to look at: enough to tell what most of them lie on.


def _lies_on(passage: Passage, views: Views) -> tuple[bool, bool]:
    """Whether there is ink near it, and whether that is ink on paper. OCR layers are often shifted by a line."""
    import numpy as np

    green = views.bare[views.window(passage.span.box.grown(passage.size))][..., 1].astype(np.int16)
    ink = float((np.abs(green - np.median(green)) > _INK).mean())
    return ink >= _INK_SHARE, _INK_SHARE <= ink <= 1 - _PAPER_SHARE


def _pictured_characters(views: Views) -> float:
    from inspector.page.verdicts.blobs import word_shaped

    return word_shaped(views.bare[..., 1].copy()).characters


def _is_shown(passages: Sequence[Passage], evidence: Evidence) -> bool:
    """Whether the picture shows these very words; a script that cannot be read passes, as not verified."""
    from inspector.ocr.recognisers import read_line_as, readable_scripts
    from inspector.page.verdicts.comparison import AGREEMENT, likeness
    from inspector.text.scripts import LATIN, script_of

    for passage in sorted(passages, key=lambda passage: -len(passage.span.text))[:3]:
        span = passage.span
        script = script_of(span.text) or LATIN
        if script not in readable_scripts():
            return True
        line = read_line_as(evidence.bare_line(span.box, span.angle, passage.size), script)
        if line and likeness(span.text, line.text) >= AGREEMENT:
            return True
    return False


def _without_copies(passages: list[Passage], evidence: Evidence) -> list[Passage]:
    """Running OCR on a digital page leaves an unseen copy of its words on top of them."""
    seen = SpatialIndex(((one.span.box, one) for one in passages if one.span.layer is Layer.BODY), evidence.area.height)
    found = []
    for passage in passages:
        if passage.span.reason == Hiding.INVISIBLE and (under := seen.overlapping(passage.span.box, MOST_NEIGHBOURS)):
            from rapidfuzz import fuzz

            said, shown = ("".join(text_of(some).split()) for some in ([passage], under))
            if len(said) <= _COPY_LENGTH * len(shown) and fuzz.partial_ratio(said, shown) >= _COPY_LIKENESS:
                passage = Hiding.COPY.apply(passage)
        found.append(passage)
    return found


def restore_transcript(passages: list[Passage], evidence: Evidence) -> list[Passage]:
    """The passages, with those of an OCR layer back in the body."""
    reasons = Hiding.INVISIBLE, Hiding.UNDER_PICTURE
    if not any(passage.span.reason in reasons for passage in passages):
        return passages
    passages = _without_copies(passages, evidence)
    unseen = [passage for passage in passages if passage.span.reason in reasons]
    if not unseen:
        return passages
    views = evidence.views(Box.around(passage.span.box.grown(passage.size) for passage in unseen))
    probes = unseen[:: len(unseen) // _PROBES + 1]
    on_print = [passage for passage in probes if _lies_on(passage, views)[1]]
    seen = sum(len(passage.span.text) for passage in passages if passage.span.layer is Layer.BODY)
    # Where it is most of the page's text, it is an OCR layer, though perhaps a garbled one. Otherwise it must match.
    mostly = 2 * len(text_of(on_print)) > len(text_of(probes)) and len(text_of(unseen)) > seen
    if mostly and looks_like_language(text_of(unseen)):
        mostly = len(unseen) > _FEW_LINES and _pictured_characters(views) >= _PICTURED_SHARE * amount(unseen)
    if not mostly and not (on_print and _is_shown(on_print, evidence)):
        return passages
    return [
        passage.moved_to(Layer.BODY, None)._replace(transcript=True)
        if passage.span.reason in reasons
        and (sum(map(str.isalpha, passage.span.text)) < _SENTENCE or _lies_on(passage, views)[0])
        else passage
        for passage in passages
    ]
