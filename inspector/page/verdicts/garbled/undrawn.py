"""Text that the page stores and does not draw: glyphs without ink, and replacement text whose glyphs are gone."""

from __future__ import annotations

import difflib
import itertools
from collections.abc import Iterator, Sequence

from inspector.model import Box, Layer, Style
from inspector.model.lazy_patterns import lazy_pattern
from inspector.model.reasons.visibility import Hidden, Redacted
from inspector.page.drawn_glyphs import FalseReplacement, PlacedGlyph
from inspector.page.evidence import PageEvidence, PaintKind, PaintOperation
from inspector.page.glyphs.runs import INVISIBLE_MODE, Glyph, GlyphRun
from inspector.page.judged_page import Span
from inspector.page.verdicts.garbled.glyph_lookup import GlyphLookup
from inspector.text.redaction_labels import is_redaction_label

_FEWEST_BLANK = 3  # Letters inside a word. Fewer may be parts of a ligature that its first glyph draws.
_REACH = 2  # Ems. A bar so near to the glyphs that are left may stand where the others were.
_SMALLEST_BAR = 0.5  # Ems each way. Thinner paint is a rule.
_LARGEST_BAR = 0.25  # Of the page's area. Larger paint is a background.
_ASCENT, _DESCENT = 0.8, 0.2  # Ems.
_WORD = lazy_pattern(r"\w+(?:[-.,'’@/]\w+)*")


def _undrawn(glyphs: Sequence[Glyph], blank: Sequence[bool]) -> Iterator[bool]:
    """For each glyph of a word, whether it counts as text without ink."""
    whole = all(is_blank or glyph.text.isspace() for glyph, is_blank in zip(glyphs, blank, strict=True))
    if whole and any(glyph.text.isalnum() for glyph in glyphs):
        yield from [True] * len(glyphs)
        return
    for is_blank, group in itertools.groupby(zip(glyphs, blank, strict=True), lambda pair: pair[1]):
        own = [glyph for glyph, _ in group]
        text = "".join([glyph.text for glyph in own])
        counts = text.isascii() and (sum(map(str.isalpha, text)) >= _FEWEST_BLANK or any(map(str.isdigit, text)))
        yield from [is_blank and counts] * len(own)


def with_blank_glyphs(runs: list[GlyphRun], evidence: PageEvidence) -> list[GlyphRun]:
    """The runs, with the words whose glyphs draw nothing marked as printed without ink."""
    blank = [(placed, None) for check in evidence.glyph_checks() for placed in check.blank]
    if not blank:
        return runs
    places, found = GlyphLookup(blank, evidence.area.height), []

    def is_blank(glyph: Glyph) -> bool:
        return not glyph.text.isspace() and any(glyph.text in placed.glyph.claim for placed, _ in places.at(glyph))

    for run in runs:
        words = [word.glyphs() for word in run.words()] if places.touches(run) else []
        undrawn = [one for glyphs in words for one in _undrawn(glyphs, list(map(is_blank, glyphs)))]
        for inkless, piece in run.split(undrawn) if any(undrawn) else [(False, run)]:
            style = piece.span.style._replace(render_mode=INVISIBLE_MODE)
            found.append(piece._replace(span=piece.span._replace(style=style)) if inkless else piece)
    return found


def glyph_box(placed: PlacedGlyph) -> Box:
    (x0, y0), (x1, y1) = placed.origin, placed.end
    return Box(min(x0, x1), min(y0, y1) - _ASCENT * placed.size, max(x0, x1), max(y0, y1) + _DESCENT * placed.size)


def _missing_words(replacement: FalseReplacement) -> list[str]:
    """Each passage of the replacement text that is not drawn."""
    stored, shown = _WORD.findall(replacement.stored.text), _WORD.findall(replacement.shown)
    steps = difflib.SequenceMatcher(None, stored, shown, autojunk=False).get_opcodes()
    return [" ".join(stored[start:end]) for step, start, end, _, _ in steps if step != "equal" and start < end]


def bars_beside(replacement: FalseReplacement, evidence: PageEvidence) -> list[Box]:
    """The bars, boxes or label that may stand for words of the replacement text, in reading order."""
    stored = replacement.stored
    anchors = stored.glyphs or ([stored.before] if stored.before else [])
    if not _missing_words(replacement):
        return []
    size = max((placed.size for placed in anchors), default=0)
    area = Box.around(map(glyph_box, anchors)).grown(_REACH * size) if anchors else evidence.area
    inked = [glyph_box(one) for one in stored.glyphs if one.glyph.face.ink(one.glyph.glyph_id)]

    def is_bar(paint: PaintOperation) -> bool:
        box = paint.box
        if not box.overlap(area) or box.area > _LARGEST_BAR * evidence.area.area:
            return False
        has_text = any(box.contains((one.x0 + one.x1) / 2, (one.y0 + one.y1) / 2) for one in inked)
        is_background = has_text and (paint.harmless or paint.kind is PaintKind.IMAGE)
        return min(box.width, box.height) >= _SMALLEST_BAR * size and not is_background

    bars = [paint.box for paint in evidence.paint.operations if is_bar(paint)]
    if not bars and inked and is_redaction_label(replacement.shown) and not is_redaction_label(stored.text):
        return [Box.around(inked)]
    return sorted([*bars, *filter(area.overlap, evidence.redaction_marks)], key=lambda box: (box.y0, box.x0))


def unseen_run(text: str, box: Box, layer: Layer, line: int) -> GlyphRun:
    origin, reason = (box.x0, box.y1 - _DESCENT * box.height), Hidden.UNSHOWN_VALUE
    span = Span(text, box, origin, Style(size=round(box.height, 2), render_mode=INVISIBLE_MODE))
    run = GlyphRun(span, lambda: [Glyph(text, box, origin)], "", 1, line)
    return run.moved_to(layer, Redacted.UNDER_BAR if layer is Layer.REDACTED else reason)


def with_run_in_place(runs: Sequence[GlyphRun], new: GlyphRun) -> list[GlyphRun]:
    """The new run goes after the text to its left, for a reader of the file's order."""
    left = new.span.box._replace(x0=0, x1=new.span.box.x0)
    before = [at for at, run in enumerate(runs) if run.span.box.overlap(left)]
    at = before[-1] + 1 if before else len(runs)
    return [*runs[:at], new, *runs[at:]]


def with_undrawn_replacements(runs: list[GlyphRun], evidence: PageEvidence) -> list[GlyphRun]:
    """The runs, and the words that only replacement text has: redacted beside a bar, and hidden if it has no glyphs."""
    line = max((run.line for run in runs), default=0)
    for replacement in (one for check in evidence.glyph_checks() for one in check.false_replacements):
        passages, stored = _missing_words(replacement), replacement.stored
        layer, boxes = Layer.REDACTED, bars_beside(replacement, evidence)
        if not boxes and not stored.glyphs:
            layer, boxes = Layer.HIDDEN, [glyph_box(stored.before) if stored.before else Box(0, 0, 1, 1)]
        if boxes and len(boxes) != len(passages):
            passages, boxes = [" ".join(passages)], [max(boxes, key=lambda box: box.width)]
        for text, box in zip(passages, boxes, strict=False):
            line += 1
            runs = with_run_in_place(runs, unseen_run(text, box, layer, line))
    return runs
