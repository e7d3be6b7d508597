"""Finds the lines of an OCR layer that say something else than the scan under them. This module loads numpy and OCR.

A line is doubtful if its spaces do not fall where the scan has gaps, or if it has figures, which look alike in shape.
Only a few of the doubtful lines are recognised, and the usual slips of OCR are no contradiction.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from inspector.model import Box, Code, DocumentWarning, Layer, warn
from inspector.model.phrases import quote
from inspector.model.reasons.pages import Garbled
from inspector.ocr.recognisers import SURE, read_line_as, readable_scripts
from inspector.ocr.results import OcrLine
from inspector.page.evidence import PageEvidence, RenderMode
from inspector.page.glyphs.runs import GlyphRun
from inspector.page.rendering import GREEN, RenderCache, RenderedArea, line_crop, upright
from inspector.page.verdicts.garbled.comparison import AGREEMENT, likeness
from inspector.page.verdicts.garbled.disputes import QUOTED_LENGTH
from inspector.page.verdicts.visibility.pixels.backgrounds import X_HEIGHT
from inspector.text.scripts import LATIN, script_of
from inspector.text.vocabulary import unknown_and_corrected, vocabulary

if TYPE_CHECKING:
    from inspector.page.rendering import Pixels

_SAME_LINE, _WORD_GAP = 0.4, 1.5  # In ems: how far the next word of a line may be off its baseline, and away.
_SHIFTS = (0, -0.2, 0.2, -0.4, 0.4, -0.6, 0.6)  # In ems: how far a whole layer may lie beside its scan.
_NARROWEST_GAP, _NEAR_GAP = 0.25, 0.1  # In ems: a gap between words, and how far off it a space may be.
_FEWEST_WORDS = 4  # A shorter line may be unlike its scan by bad luck.
_DOUBTFUL = 0.3  # Another sentence leaves about twice this share of the spaces and gaps without a partner.
# The search ends when so many doubtful lines of a page, and so many lines with figures, have been recognised in vain.
_MOST_LINES, _MOST_FIGURE_LINES = 2, 4
_KNOWN = 0.6  # The share of real words in a sentence, as opposed to a failed reading.
_ELSEWHERE = 80  # Out of 100. If the layer has the scan's line in another place, it is only shifted.
_FIGURE = re.compile(r"\W*(?:[A-Z]{3})?\d(?:[-.,/:]?\d)+\W*")
_AMOUNT = re.compile(r"[$€£¥%]|\d[.,]\d")
_SURE_FIGURE = 0.93  # A figure has no dictionary to back it, so its reading must be surer than a word's.
# The pairs of digits that OCR mixes up.
_LOOK_ALIKE = frozenset(map(frozenset, ("08", "06", "09", "17", "14", "27", "35", "38", "56", "58", "68", "89")))
# A layer of so many words is suspect if under this share of them exist. Names and slips leave more than that.
_ENOUGH_WORDS, _WELL_READ = 40, 0.7
# It was misread if a new reading of its worst lines makes real words of so many unknown ones, and of this share.
# Names and foreign words stay unknown however often they are read. A poor scan leaves the new reading poor too.
_SAMPLED_LINES, _FEWEST_CORRECTED, _CORRECTED_SHARE = 8, 4, 0.15
_ENOUGH_UNKNOWN = 20  # If none of so many is corrected, no more lines are read.


class _LayerLine(NamedTuple):
    indexes: list[int]  # Of its runs.
    words: list[GlyphRun]

    @property
    def text(self) -> str:
        return " ".join(word.span.text.strip() for word in self.words)

    @property
    def box(self) -> Box:
        return Box.around(word.span.box for word in self.words)

    @property
    def size(self) -> float:
        return max(word.size for word in self.words)


def _lines(runs: Sequence[GlyphRun]) -> list[_LayerLine]:
    """The layer's level lines. Many layers store each word by itself."""
    lines: list[_LayerLine] = []
    for index, run in enumerate(runs):
        if run.ocr_layer and run.span.layer is Layer.BODY and not run.span.angle and run.span.text.strip():
            last = lines[-1].words[-1].span if lines else None
            level = last and abs(run.span.origin[1] - last.origin[1]) < _SAME_LINE * run.size
            if not (last and level and abs(run.span.box.x0 - last.box.x1) < _WORD_GAP * run.size):
                lines.append(_LayerLine([], []))
            lines[-1].indexes.append(index)
            lines[-1].words.extend(run.words())
    return lines


def _gaps(line: _LayerLine, rendered: RenderedArea) -> Pixels:
    """The start and end of each gap in the scan's ink along the line, in points."""
    box, size, baseline = line.box, line.size, line.words[0].span.origin[1]
    paper = np.median(rendered.without_text[rendered.window(box.grown(size / 2))][..., GREEN])
    band = rendered.without_text[rendered.window(box._replace(y0=baseline - X_HEIGHT * size, y1=baseline))]
    contrast = np.abs(band[..., GREEN] - paper).max(axis=0)
    inked = np.concatenate([[True], contrast > contrast.max() / 2, [True]])
    gaps: Pixels = np.flatnonzero(np.diff(inked)).reshape(-1, 2) / rendered.scale + box.x0
    return gaps[gaps[:, 1] - gaps[:, 0] >= _NARROWEST_GAP * size]


def _doubts(line: _LayerLine, rendered: RenderedArea) -> Pixels:
    """The share of the line's spaces and of the scan's gaps that have no partner, for each shift of the layer."""
    gaps = _gaps(line, rendered)
    spaces = np.array([(one.span.box.x1, other.span.box.x0) for one, other in itertools.pairwise(line.words)])
    middles = spaces.mean(axis=1)[None, :, None] + line.size * np.array(_SHIFTS)[:, None, None]
    near = _NEAR_GAP * line.size
    meets = (gaps[:, 0] - near <= middles) & (middles <= gaps[:, 1] + near)
    paired = np.minimum(meets.any(axis=1).sum(axis=1), meets.any(axis=2).sum(axis=1))
    doubts: Pixels = 1 - 2 * paired / (len(gaps) + len(spaces))
    return doubts


def _read(box: Box, line: _LayerLine, evidence: PageEvidence) -> OcrLine | None:
    script = script_of(line.text) or LATIN
    if script not in readable_scripts():
        return None
    return read_line_as(upright(evidence.render(*line_crop(box, line.size), RenderMode.WITHOUT_TEXT), 0), script)


def _is_sentence(text: str) -> bool:
    found = vocabulary(text)
    return found.words > 1 and found.known >= _KNOWN


def _other_sentence(line: _LayerLine, layer: str, evidence: PageEvidence) -> str | None:
    """What the scan shows in the line's place, if that is neither the line nor any other part of `layer`."""
    shown = _read(line.box, line, evidence)
    if not shown or shown.confidence < SURE or likeness(line.text, shown.text) >= AGREEMENT:
        return None
    is_elsewhere = fuzz.partial_ratio(shown.text, layer) >= _ELSEWHERE
    return shown.text if len(shown.text.split()) >= _FEWEST_WORDS and not is_elsewhere else None


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def _is_slip(stored: str, shown: str) -> bool:
    """Whether OCR could make one figure of the other: by one digit that it drops, adds or takes for a similar one."""
    if len(stored) != len(shown):
        short, long = sorted((stored, shown), key=len)
        return any(long[:at] + long[at + 1 :] == short for at in range(len(long)))
    differing = [frozenset(pair) for pair in zip(stored, shown, strict=True) if len(set(pair)) > 1]
    return len(differing) <= 1 and _LOOK_ALIKE.issuperset(differing)


def _may_be_part(stored: str, shown: str, is_at_end: bool) -> bool:
    """Whether one figure may be a harmless part of the other, as a year without its note's mark is.

    An amount must be whole, unless the crop of its line may have cut off what the scan shows at either end.
    """
    one, other = _digits(stored), _digits(shown)
    if _AMOUNT.search(stored) or _AMOUNT.search(shown):
        return is_at_end and other in one
    return one in other or other in one


class _Contradiction(NamedTuple):
    line: _LayerLine
    stored: str
    shown: str


def _with_neighbours(words: list[str], at: int) -> list[str]:
    return words[max(at - 1, 0) : at + 2]


def _other_figures(line: _LayerLine, evidence: PageEvidence) -> Iterator[_Contradiction]:
    """The figures that the scan shows otherwise, each quoted with its neighbours."""
    box = line.box
    if not (read := _read(box._replace(x0=box.x0 - line.size / 2, x1=box.x1 + line.size / 2), line, evidence)):
        return
    stored, shown = line.text.split(), read.text.split()
    unsure = {word.text.strip() for word in read.words if word.confidence < _SURE_FIGURE}
    if likeness(line.text, read.text) < AGREEMENT:
        return
    for change in Levenshtein.editops(stored, shown):
        if change.tag == "replace" and _FIGURE.fullmatch(own := stored[change.src_pos]):
            seen = shown[change.dest_pos]
            is_at_end = change.dest_pos in (0, len(shown) - 1)
            is_harmless = _is_slip(_digits(own), _digits(seen)) or _may_be_part(own, seen, is_at_end)
            if _FIGURE.fullmatch(seen) and seen not in unsure and not is_harmless:
                before, after = _with_neighbours(stored, change.src_pos), _with_neighbours(shown, change.dest_pos)
                # A figure that one reading splits in two has a neighbour with digits.
                if not _digits("".join(set(before).symmetric_difference(after) - {own, seen})):
                    yield _Contradiction(line, " ".join(before), " ".join(after))


def _sentences(lines: list[_LayerLine], evidence: PageEvidence, renderings: RenderCache) -> Iterator[_Contradiction]:
    rendered, layer = renderings.covering(Box.around(line.box for line in lines)), " ".join(one.text for one in lines)
    if not (lines := [line for line in lines if len(line.words) >= _FEWEST_WORDS]):
        return
    by_shift = np.array([_doubts(line, rendered) for line in lines])
    doubts, sound = by_shift[:, by_shift.sum(axis=0).argmin()].tolist(), 0
    for at, line in sorted(enumerate(lines), key=lambda pair: -doubts[pair[0]]):
        if doubts[at] < _DOUBTFUL or sound == _MOST_LINES:
            return
        if not _is_sentence(line.text):
            continue
        may_be_shifted = sum(doubt >= _DOUBTFUL for doubt in doubts[max(at - 1, 0) : at + 2]) > 1
        if shown := _other_sentence(line, layer if may_be_shifted else "", evidence):
            yield _Contradiction(line, line.text, shown)
        else:
            sound += 1


def _figures(lines: list[_LayerLine], evidence: PageEvidence) -> Iterator[_Contradiction]:
    """Lines with amounts are tried first, and then those with longer figures."""

    def weight(line: _LayerLine) -> tuple[bool, int]:
        figures = list(filter(_FIGURE.fullmatch, line.text.split()))
        return any(map(_AMOUNT.search, figures)), max(map(len, figures), default=0)

    with_figures = [line for line in lines if any(map(_FIGURE.fullmatch, line.text.split()))]
    for line in sorted(with_figures, key=weight, reverse=True)[:_MOST_FIGURE_LINES]:
        yield from _other_figures(line, evidence)


def _misreadings(lines: list[_LayerLine], evidence: PageEvidence) -> list[_Contradiction]:
    """The lines of a layer that has many unknown words, if the scan shows real words in the place of those."""
    layer = " ".join(line.text for line in lines)
    whole = vocabulary(layer)
    if whole.words < _ENOUGH_WORDS or whole.known >= _WELL_READ:
        return []
    found = [(line, vocabulary(line.text)) for line in lines]
    poor = [(line, own.words * (1 - own.known)) for line, own in found if own.words and own.known < _WELL_READ]
    sample, unknown, corrected = [], 0, 0
    for line, _ in sorted(poor, key=lambda pair: -pair[1])[:_SAMPLED_LINES]:
        shown = read.text if (read := _read(line.box, line, evidence)) else ""
        own_unknown, own_corrected = unknown_and_corrected(line.text, shown, layer)
        unknown, corrected = unknown + own_unknown, corrected + own_corrected
        sample += [_Contradiction(line, line.text, shown)] if own_corrected else []
        if corrected >= max(_FEWEST_CORRECTED, _CORRECTED_SHARE * unknown):
            return [*sample, *(_Contradiction(one, one.text, "") for one, _ in poor)]
        if unknown >= _ENOUGH_UNKNOWN and not corrected:
            break
    return []


def with_contradictions(
    runs: list[GlyphRun], evidence: PageEvidence, renderings: RenderCache
) -> tuple[list[GlyphRun], list[DocumentWarning]]:
    """The runs with the contradicted lines in the garbled layer, and the warning about those."""
    # The scan is read unmasked here, so it must not be read near a redaction.
    redacted = [*evidence.redaction_marks, *(run.span.box for run in runs if run.span.layer is Layer.REDACTED)]
    lines = [line for line in _lines(runs) if not any(map(line.box.grown(line.size / 2).overlap, redacted))]
    found = [*_sentences(lines, evidence, renderings), *_figures(lines, evidence)] if lines else []
    if not (found := found or _misreadings(lines, evidence)):
        return runs, []
    wrong, reason = {index for one in found for index in one.line.indexes}, Garbled.CONTRADICTED
    shown, stored = quote(found[0].shown, QUOTED_LENGTH), quote(found[0].stored, QUOTED_LENGTH)
    message = f"The scan shows {shown} where its OCR layer says {stored}."
    warning = warn(Code.GARBLED_TEXT, message, reason=reason, boxes=dict.fromkeys(one.line.box for one in found))
    return [run.moved_to(Layer.GARBLED, reason) if at in wrong else run for at, run in enumerate(runs)], [warning]
