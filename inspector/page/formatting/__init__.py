"""Writes into a page's text what its formatting means: struck-out words, raised figures, check boxes and ruby."""

from __future__ import annotations

from collections.abc import Sequence

from inspector.page.evidence import PageEvidence
from inspector.page.formatting.check_boxes import with_check_boxes
from inspector.page.formatting.fractions import with_fractions
from inspector.page.formatting.raised_text import with_raised_text
from inspector.page.formatting.ruby import with_ruby
from inspector.page.formatting.small_figures import with_small_figures
from inspector.page.formatting.strike_out import with_struck_out
from inspector.page.formatting.vertical import with_vertical_writing
from inspector.page.glyphs.runs import GlyphRun


def with_formatting(runs: Sequence[GlyphRun], evidence: PageEvidence) -> list[GlyphRun]:
    """It comes after the verdicts, which compare the stored text with the page, and changes only visible text."""
    runs = with_vertical_writing(with_check_boxes(runs, evidence))
    runs = with_small_figures(with_struck_out(runs, evidence), evidence)
    return with_raised_text(with_ruby(with_fractions(runs, evidence)))
