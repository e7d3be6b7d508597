"""Tells the space between two paragraphs from that between the lines of one."""

from __future__ import annotations

import itertools
import statistics
from collections.abc import Iterable, Sequence

from inspector.page.layout.blocks.line_group import continues_sentence, same_size
from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.text_line import MAX_LINE_STEP, TextLine, next_word_fits
from inspector.page.layout.patterns import MARKER
from inspector.text.sentences import ends_sentence

# Ems from baseline to baseline: the most within a paragraph whose line spacing is unknown.
_DEFAULT_MAX_SPACING = 1.55
# Ems: lines that are closer than this overlap.
_MIN_SPACING = 0.8
# Ems: a spacing this wide is believed only if it occurs more than once.
DOUBLE_SPACING = 2
# Characters: a shorter line seldom wraps, so it does not show the line spacing.
_MIN_WRAPPED_LENGTH = 15
# Ems by which lines may be further apart than usual within a paragraph, and within a sentence with a tall formula.
_SPACING_SLACK, _SENTENCE_SLACK = 0.17, 0.55
# Ems by which the later lines of a list item start further in than its marker.
_MAX_HANG = 1.5
# Ems by which the longest line of a column may overshoot the others.
_RAGGED = 3
# Ems: a limit or a denominator is further than this below its line.
_DEEP_SIGN = 0.4


def _formula_room(above: TextLine, line: TextLine) -> float:
    """How far lowered and raised signs, such as the halves of a fraction, push two lines of a paragraph apart."""
    if line.x0 > above.x0 + _MAX_HANG * line.size or next_word_fits(above, line, line.x1):
        return 0
    depth = max(one.baseline for one in above.fragments) - above.baseline
    return depth + line.baseline - min(one.baseline for one in line.fragments)


def _has_deep_signs(line: TextLine) -> bool:
    """Whether a line has signs far below its baseline. A note's mark or an index never is."""
    return any(one.baseline - line.baseline > _DEEP_SIGN * line.size for one in line.fragments)


def _wraps(above: TextLine, line: TextLine, right: float) -> bool:
    """Whether a sentence goes on in lower case, or after a line that reaches the column's edge with a comma."""
    is_cut = above.text[-1] == "," and right - above.x1 < line.size and abs(line.x0 - above.x0) < ROUNDING
    return is_cut or continues_sentence(above, line)


class LineSpacing:
    """The usual distance between the lines of a paragraph, for each font size on the page."""

    def __init__(self, columns: Iterable[Sequence[TextLine]]) -> None:
        steps: dict[int, list[float]] = {}
        for column in columns:
            right = max((line.x1 for line in column), default=0)
            for above, line in itertools.pairwise(column):
                wraps = len(above.text) > _MIN_WRAPPED_LENGTH and line.text and _wraps(above, line, right)
                if wraps and same_size(above, line) and above.monospace == line.monospace:
                    step = (line.baseline - above.baseline) / line.size
                    # After a short line, a wide step leads to a new paragraph that starts in lower case.
                    is_apart = step > DOUBLE_SPACING and next_word_fits(above, line, right - _RAGGED * line.size)
                    if _MIN_SPACING < step < MAX_LINE_STEP and not is_apart:
                        steps.setdefault(round(line.size), []).append(step)
        self._usual = {
            size: statistics.median_low(own) for size, own in steps.items() if len(own) > 1 or own[0] < DOUBLE_SPACING
        }

    def separates(self, above: TextLine, line: TextLine) -> bool:
        """Whether there is more space between two lines than within a paragraph."""
        size = max(above.size, line.size)
        usual = self._usual.get(round(size), _DEFAULT_MAX_SPACING - _SPACING_SLACK)
        step = line.baseline - above.baseline
        if step / size <= usual + _SPACING_SLACK:
            return False
        is_full = not next_word_fits(above, line, line.x1)
        wraps = continues_sentence(above, line) and (line.text[0].islower() or is_full)
        slack = _SENTENCE_SLACK if wraps else _SPACING_SLACK
        may_wrap = wraps or (not MARKER.match(line.text) and (_has_deep_signs(above) or not ends_sentence(above.text)))
        room = _formula_room(above, line) if may_wrap else 0
        struck = above.fragments[-1].struck_depth if above.fragments else 0
        return (step - struck - room) / size > usual + slack
