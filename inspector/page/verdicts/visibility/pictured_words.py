"""Compares unseen text with the picture in its place."""

from __future__ import annotations

from collections.abc import Sequence

from inspector.page.evidence import PageEvidence, RenderMode
from inspector.page.glyphs.runs import GlyphRun
from inspector.page.rendering import line_crop, upright
from inspector.text.scripts import LATIN, script_of

_LINES_READ = 3  # If none of this many longest lines is found in the picture, it does not show the text.


def picture_shows(runs: Sequence[GlyphRun], evidence: PageEvidence) -> bool:
    """Whether the picture shows these very words. A script without a recogniser passes, and is reported later."""
    from inspector.ocr.recognisers import read_line_as, readable_scripts
    from inspector.page.verdicts.garbled.comparison import AGREEMENT, likeness

    for run in sorted(runs, key=lambda run: -len(run.span.text))[:_LINES_READ]:
        span = run.span
        script = script_of(span.text) or LATIN
        if script not in readable_scripts():
            return True
        picture = evidence.render(*line_crop(span.box, run.size), RenderMode.WITHOUT_TEXT)
        line = read_line_as(upright(picture, span.angle), script)
        if line and likeness(span.text, line.text) >= AGREEMENT:
            return True
    return False
