"""Writes a simple fraction that is stacked within a line with a stroke: 3 1/2, a/b."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Sequence

from inspector.model import Box, Layer
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.page.evidence import PageEvidence
from inspector.page.glyphs.runs import GlyphRun
from inspector.page.glyphs.spacing import WIDE_GAP, box_gap

# These are shares of the size of the figures.
_LEAST_STEP, _MOST_STEP = 0.7, 1.9  # From the numerator's baseline to the denominator's.
_OFF_CENTRE = 0.15
_OVERSHOOT = 0.6  # The bar ends this near to the ends of the figures. A table's rule is longer.
_THICKEST_BAR = 0.3
_LEAST_SHIFT = 0.1  # Both figures are so far off their line's baseline. In a sum, one of them is on it.

_SMALLER = 0.9  # The size of a fraction in running text against that of its line.
_TERM = re.compile(r"\d+|\d*[A-Za-zΑ-ω]{1,2}")  # Longer words over a line are the head of a table.
_OPERATORS = frozenset("=+−×·±≈<>≤≥")


def _are_stacked(upper: GlyphRun, lower: GlyphRun) -> bool:
    one, other, size = upper.span, lower.span, upper.size
    return (
        one.layer is other.layer is Layer.BODY
        and not (one.angle or other.angle)
        and _LEAST_STEP * size < lower.baseline - upper.baseline < _MOST_STEP * size
        and abs(one.box.x0 + one.box.x1 - other.box.x0 - other.box.x1) < 2 * _OFF_CENTRE * size
        and all(_TERM.fullmatch(span.text.strip()) for span in (one, other))
    )


def _is_bar(box: Box, figures: Box, upper: GlyphRun, lower: GlyphRun) -> bool:
    size = upper.size
    fits = max(abs(box.x0 - figures.x0), abs(box.x1 - figures.x1)) < _OVERSHOOT * size + box.height
    return fits and box.height < _THICKEST_BAR * size and upper.baseline < (box.y0 + box.y1) / 2 < lower.baseline


def _is_beside(run: GlyphRun, figures: Box, upper: GlyphRun, lower: GlyphRun) -> bool:
    shift = _LEAST_SHIFT * upper.size
    is_between = upper.baseline + shift < run.baseline < lower.baseline - shift
    return is_between and not run.span.angle and box_gap(run.span.box, figures, 0) < WIDE_GAP * run.size


def with_fractions(runs: Sequence[GlyphRun], evidence: PageEvidence) -> Sequence[GlyphRun]:
    """The runs, with each fraction as one run on the baseline of the text beside it."""
    painted = functools.cache(lambda: SpatialIndex((one.box, one.box) for one in evidence.paint.operations))
    replaced: dict[int, GlyphRun | None] = {}
    for at, (upper, lower) in enumerate(itertools.pairwise(runs) if evidence.paint.operations else ()):
        if at in replaced or not _are_stacked(upper, lower):
            continue
        figures = Box.around([upper.span.box, lower.span.box])
        before, after = (
            [run for run in side if _is_beside(run, figures, upper, lower)]
            for side in (runs[max(at - 1, 0) : at], runs[at + 2 : at + 3])
        )
        # Figures in full size may be two cells of a table, beside a label that spans both.
        ends = [run.span.text.rstrip()[-1:] for run in before] + [run.span.text.lstrip()[:1] for run in after]
        is_small = any(upper.size < _SMALLER * run.size for run in before + after)
        if not is_small and _OPERATORS.isdisjoint(ends):
            continue
        if any(_is_bar(box, figures, upper, lower) for box in painted().overlapping(figures, MOST_NEIGHBOURS)):
            line = (before or after)[0]
            # Spaces keep it apart from a whole number before it, and from a factor after it.
            start = " " * (any(run.span.text[-1:].isalnum() for run in before) or upper.span.text[0] == " ")
            end = " " * (any(run.span.text[:1].isalnum() for run in after) or lower.span.text[-1] == " ")
            divisor = lower.span.text.strip()
            divisor = divisor if len(divisor) == 1 or divisor.isdecimal() else f"({divisor})"
            text = f"{start}{upper.span.text.strip()}/{divisor}{end}"
            box = line.span.box._replace(x0=figures.x0, x1=figures.x1)
            span = upper.span._replace(style=upper.span.style._replace(size=line.size))
            fraction = upper._replace(span=span, line=line.line).reading(text, box, (box.x0, line.baseline))
            replaced |= {at: fraction, at + 1: None}
    return [kept for at, run in enumerate(runs) if (kept := replaced.get(at, run))] if replaced else runs
