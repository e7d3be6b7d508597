"""Finds the redactions that have no bar of their own colour: a blur, a mosaic, noise, or a white box with a label."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from inspector.model import Box, Layer
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.model.reasons.visibility import Hidden, Redacted
from inspector.page.evidence import PageEvidence, PaintKind, PaintOperation
from inspector.page.glyphs.runs import WHOLE_PAGE, GlyphRun, text_of
from inspector.page.rendering import GREEN, RenderedArea
from inspector.page.verdicts.visibility.pictured_words import picture_shows
from inspector.text.redaction_labels import is_redaction_label

_AT_PICTURE = Hidden.UNDER_PICTURE, Hidden.NO_INK, Hidden.TRANSPARENT
_SPREAD = 2.5  # In ems: how far the picture of a blur may reach beyond its text on each side.
_FEWEST_LETTERS = 4  # Fewer may be the name of an icon.
_STAIN = 10  # Levels out of 255. A blur differs by at least this much from what is around it.
_STROKE = 0.08  # In ems: the width of a letter's stroke. Print goes from paper to ink within it.
_SHARP_STEP, _EDGE_STEP = 100, 16  # Levels. No blur has a step as high as the first, and the second is an edge.
_MOST_EDGES = 0.1  # The share of a mosaic's pixels that lie at an edge. Print has several times as many.
_MOST_SEAMS = 0.3  # The share of a coarse mosaic's length that has an edge at any height. Print has twice as much.
# Noise or a texture leaves less than this share of the paper bare, and is a bar up to so many ems thick.
_MOST_PAPER, _THICKEST_BAR = 0.1, 2.2


def _is_blur(picture: Box, runs: Sequence[GlyphRun], evidence: PageEvidence) -> bool:
    """Whether a picture is hardly larger than the text, and shows a stain without letters in its place."""
    text, size = Box.around(run.span.box for run in runs), max(run.size for run in runs)
    fits = max(picture.width - text.width, picture.height - text.height) < 2 * _SPREAD * size
    if not fits or sum(map(str.isalnum, text_of(runs))) < _FEWEST_LETTERS:
        return False
    import numpy as np

    from inspector.page.verdicts.visibility.pixels.backgrounds import axis_across, x_height_band

    rendered = RenderedArea(evidence, evidence.area)
    green, longest = rendered.without_text[..., GREEN], max(runs, key=lambda run: len(run.span.text))
    band = green[rendered.window(x_height_band(longest))].astype(np.int16)
    band, lag = band.T if axis_across(longest) else band, max(round(_STROKE * size * rendered.scale), 1)
    steps = np.abs(band[:, lag:] - band[:, :-lag])
    around = green[rendered.window(picture.grown(size / 2))]
    paper = np.median(np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]]))
    smooth = steps.size and steps.max() < _SHARP_STEP and (steps >= _EDGE_STEP).mean() < _MOST_EDGES
    tiled = steps.size and (steps.max(axis=0) >= _EDGE_STEP).mean() < _MOST_SEAMS
    if abs(np.median(band) - paper) < _STAIN:
        return False
    is_bar = min(picture.width, picture.height) < _THICKEST_BAR * size
    is_solid = is_bar and (np.abs(band - paper) < _STAIN).mean() < _MOST_PAPER
    # A button or a banner is a solid bar too, but shows its words.
    return bool(smooth or tiled or (is_solid and not picture_shows(runs, evidence)))


def _by_paint(
    runs: Sequence[GlyphRun], wanted: Sequence[int], paint: Sequence[PaintOperation], page: Box
) -> dict[Box, list[int]]:
    """The wanted runs by the box of the topmost paint that they lie in. A page's background is left out."""
    index = SpatialIndex(((one.box, one) for one in paint if one.box.area < WHOLE_PAGE * page.area), page.height)
    found = defaultdict(list)
    for at in wanted:
        box = runs[at].span.box
        if here := [one for one in index.overlapping(box, MOST_NEIGHBOURS) if box.lies_mostly_in(one.box)]:
            found[max(here, key=lambda one: one.order).box].append(at)
    return found


def _blurred(runs: Sequence[GlyphRun], evidence: PageEvidence) -> Iterator[int]:
    if unseen := [at for at, run in enumerate(runs) if run.span.reason in _AT_PICTURE]:
        pictures = [one for one in evidence.paint.operations if one.kind is PaintKind.IMAGE]
        for picture, own in _by_paint(runs, unseen, pictures, evidence.area).items():
            if _is_blur(picture, [runs[at] for at in own], evidence):
                yield from own


def _under_labels(runs: Sequence[GlyphRun], evidence: PageEvidence) -> Iterator[int]:
    if covered := [at for at, run in enumerate(runs) if run.span.reason in (Hidden.UNDER_SHAPE, Hidden.UNDER_PICTURE)]:
        seen = SpatialIndex(((run.span.box, run) for run in runs if run.span.layer is Layer.BODY), evidence.area.height)
        covers = [one for one in evidence.paint.operations if one.kind not in (PaintKind.STROKE, PaintKind.RULE)]
        for cover, own in _by_paint(runs, covered, covers, evidence.area).items():
            label = text_of(
                run for run in seen.overlapping(cover, MOST_NEIGHBOURS) if run.span.box.lies_mostly_in(cover)
            )
            if is_redaction_label(label) and not is_redaction_label(text_of(runs[at] for at in own)):
                yield from own


def with_disguised_bars(runs: list[GlyphRun], evidence: PageEvidence) -> list[GlyphRun]:
    """The runs, with the hidden ones redacted where a reader sees that something was taken out."""
    reasons = dict.fromkeys(_blurred(runs, evidence), Redacted.BLURRED)
    reasons |= dict.fromkeys(_under_labels(runs, evidence), Redacted.UNDER_BAR)
    return [run.moved_to(Layer.REDACTED, reasons[at]) if at in reasons else run for at, run in enumerate(runs)]
