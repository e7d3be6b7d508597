"""Text fragments and lines, in the coordinates of the upright page."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from inspector.model import Block, Box, Layer, Style
from inspector.page.glyphs.spacing import WORD_GAP
from inspector.page.judged_page import Span
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.page.layout.patterns import NOTE_MARK
from inspector.text.scripts import UNSPACED
from inspector.text.words import LETTER, unspaced

# Ems: wider than a justified space, and narrower than the gap between columns or cells.
COLUMN_GAP = 0.8
# Ems: wider than any space, even in a narrow justified column.
_TAB_GAP = 3.0
# Ems: exponents and the halves of a fraction stay within this distance of their line's baseline.
MAX_BASELINE_SHIFT = 0.72
# Ems from baseline to baseline: even double spacing stays under this.
MAX_LINE_STEP = 2.7
# Ems above and below the baseline that a line occupies. Fonts' own boxes overlap the next line too often to be of use.
_ASCENT, _DESCENT = 0.72, 0.1
# Ems: a superscript stands at least this far above its line.
_SUPERSCRIPT_RISE = 0.2
# A word may be this many times wider than the average width of its letters predicts.
_WIDE_WORD = 1.15
# In a script without spaces, a word has about this many characters.
_UNSPACED_WORD_LENGTH = 2
# A stated font size is believed between these multiples of the span's height. Type 3 fonts state any size at all.
_MIN_SIZE_RATIO, _MAX_SIZE_RATIO = 0.125, 2
# A stated baseline is believed if it lies at least this share of the span's height below its top.
_MIN_BASELINE_DEPTH = 0.1
# Shares of a span's height that stand in for a size and a descent that are not believed.
_ESTIMATED_SIZE, _ESTIMATED_DESCENT = 0.85, 0.2
# Characters: a clause's number, such as "12.3.4", is shorter than this.
MAX_NUMBER_LENGTH = 9
# Characters: a fragment no longer than this may be a symbol, and does not show a line's style.
MAX_SYMBOL_LENGTH = 3
# A word is not this many times the size of its other half. That is display type, with small print beside it.
_DISPLAY_RATIO = 2.5
# Sizes of at least this share of the line's size differ from it only by rounding.
_FULL_SIZE = 0.99
# Inline code is often set in another size than its sentence, so it counts only this much towards a line's style.
_CODE_WEIGHT = 0.2


@dataclass(slots=True, eq=False)
class TextFragment:
    """A visible span on the upright page, without the spaces at its ends."""

    span: Span
    style: Style
    text: str
    order: int  # Its position among the page's fragments, in the order of the file.
    x0: float
    x1: float
    baseline: float
    size: float
    before: tuple[Span, ...] = ()  # The hidden, garbled or redacted spans next to it on its line.
    after: tuple[Span, ...] = ()
    struck_depth: float = 0  # How far below it the lines reach that are struck out after it.
    continues_word: bool = False  # It is the rest of a word that a narrow cell breaks.

    @staticmethod
    def of(
        span: Span,
        order: int,
        orientation: PageOrientation,
        before: tuple[Span, ...] = (),
        after: tuple[Span, ...] = (),
    ) -> TextFragment:
        box, (_, baseline) = span.box, span.origin
        if not orientation.upright:
            box, (_, baseline) = orientation.box(box), orientation.point(*span.origin)
        size, height = span.style.size or 0, box.y1 - box.y0
        if size and span.angle in orientation.pivots:  # Its box is too high to tell anything.
            baseline = orientation.levelled_baseline(span)
        else:
            if not _MIN_SIZE_RATIO * height < size < _MAX_SIZE_RATIO * height:
                size = max(_ESTIMATED_SIZE * height, 1)
            if not box.y0 + _MIN_BASELINE_DEPTH * height < baseline <= box.y1 + height:
                baseline = box.y1 - _ESTIMATED_DESCENT * height
        text = span.text.strip()
        is_struck = after and after[-1].layer is Layer.DELETED
        depth = max(orientation.point(*after[-1].origin)[1] - baseline, 0) if is_struck else 0
        return TextFragment(span, span.style, text, order, box.x0, box.x1, baseline, size, before, after, depth)


# The main fragment of a line that stands for a block, and so has no text or style of its own.
_NO_TEXT = TextFragment(Span("", Box(0, 0, 0, 0), (0, 0), Style()), Style(), "", -1, 0, 0, 0, 0)


def separator(left: TextFragment, right: TextFragment) -> str:
    """The space, if any, between two neighbours on a line."""
    if right.continues_word:
        return ""
    if left.span.text[-1] == " " or right.span.text[0] == " ":
        return " "
    gap = max(right.x0 - left.x1, left.x0 - right.x1)
    for span in left.after + right.before:  # Struck-out words leave no gap: "$500750" without "500" is "$750".
        if span.layer is Layer.DELETED:
            gap -= span.box.height if span.angle % 180 else span.box.width
    gap /= max(left.size, right.size)
    if gap > WORD_GAP:
        return "" if gap < COLUMN_GAP and unspaced(left.text, right.text) else " "
    # Superscripts have their own characters by now, so figures on two baselines are two numbers, as in a chart.
    two_numbers = left.text[-1].isdecimal() and right.text[0].isdecimal()
    most_shift = _SUPERSCRIPT_RISE if two_numbers else MAX_BASELINE_SHIFT
    stacked = abs(left.baseline - right.baseline) > most_shift * max(left.size, right.size)
    stacked = stacked or (
        two_numbers and right.order != left.order + 1 and min(len(left.text), len(right.text)) > MAX_SYMBOL_LENGTH
    )
    overlaps = gap < -WORD_GAP and right.x0 < left.x1 - left.size and len(right.text) > 1
    are_words = len(left.text) > MAX_SYMBOL_LENGTH and len(right.text) > MAX_SYMBOL_LENGTH
    is_display = are_words and max(left.size, right.size) > _DISPLAY_RATIO * min(left.size, right.size)
    return " " if stacked or overlaps or is_display else ""


def _weight(fragment: TextFragment) -> float:
    """How much a fragment counts towards the style of its line."""
    return len(fragment.text) * fragment.size * (_CODE_WEIGHT if fragment.style.monospace else 1)


@dataclass(slots=True, eq=False)
class TextLine:
    """Fragments on one baseline, or a placeholder that takes a table, chart or picture through the reading order."""

    fragments: Sequence[TextFragment]
    main: TextFragment  # The fragment that gives the line its style, size and baseline.
    text: str
    order: int  # Its position in the file, or -1 for a picture.
    x0: float
    top: float
    x1: float
    bottom: float
    baseline: float
    size: float
    parts: Sequence[TextLine] = ()  # The shorter lines that it was joined from, if any.
    block: Block | None = None  # The finished block that a placeholder stands for.
    has_drawn_bullet: bool = False

    @staticmethod
    def of(
        fragments: Sequence[TextFragment], extent: tuple[float, float] | None = None, parts: Sequence[TextLine] = ()
    ) -> TextLine:
        """`extent` gives the left and right ends, where those are not the ends of the fragments."""
        main = last = fragments[0]
        text, x0, x1 = main.text, main.x0, main.x1
        most = _weight(main) if len(fragments) > 1 else 0
        for fragment in fragments[1:]:
            text += separator(last, fragment) + fragment.text
            x0, x1, last = min(x0, fragment.x0), max(x1, fragment.x1), fragment
            if (weight := _weight(fragment)) > most:
                main, most = fragment, weight
        x0, x1 = extent or (x0, x1)
        top, bottom = main.baseline - _ASCENT * main.size, main.baseline + _DESCENT * main.size
        return TextLine(fragments, main, text, main.order, x0, top, x1, bottom, main.baseline, main.size, parts)

    @staticmethod
    def placeholder(block: Block, box: Box, fragments: Sequence[TextFragment] = ()) -> TextLine:
        """A line that stands for a finished block, which holds these fragments."""
        order = min((fragment.order for fragment in fragments), default=_NO_TEXT.order)
        return TextLine(fragments, _NO_TEXT, "", order, box.x0, box.y0, box.x1, box.y1, box.y1, size=0, block=block)

    @property
    def box(self) -> Box:
        return Box(self.x0, self.top, self.x1, self.bottom)

    @property
    def middle(self) -> float:
        """Halfway between its top and its bottom."""
        return (self.top + self.bottom) / 2

    @property
    def centre(self) -> float:
        """Halfway between its left and its right end."""
        return (self.x0 + self.x1) / 2

    @property
    def tabbed(self) -> bool:
        """Whether there is a wide gap between its words. The gap after a leading number does not count."""
        parts = self.parts
        if parts and len(parts[0].text) < MAX_NUMBER_LENGTH and not LETTER.search(parts[0].text):
            parts = parts[1:]
        return any(right.x0 - left.x1 > _TAB_GAP * self.size for left, right in itertools.pairwise(parts))

    @property
    def monospace(self) -> bool:
        return self.main.style.monospace and all(one.style.monospace or len(one.text) == 1 for one in self.fragments)

    @property
    def bold(self) -> bool:
        """Whether its words are bold. Code and symbols are ignored, as they often have no bold face."""
        if len(self.fragments) <= 1:
            return self.main.style.bold
        regular = [fragment for fragment in self.fragments if not fragment.style.bold]
        if len(regular) == len(self.fragments):
            return False
        before, last = self.fragments[-2:]
        is_plain = not (last.style.bold or last.style.italic or last.style.monospace)
        if is_plain and last.text.istitle() and before.text[-1] in ".:":
            return False  # A title runs into its paragraph, of which only a short word fits on the line.
        return not any(
            len(one.text) > MAX_SYMBOL_LENGTH and (not one.style.monospace or one.size < self.size * _FULL_SIZE)
            for one in regular
        )


def is_superscript(fragment: TextFragment, line: TextLine) -> bool:
    return fragment.size <= line.size and fragment.baseline < line.baseline - _SUPERSCRIPT_RISE * line.size


def starts_with_note_mark(line: TextLine) -> bool:
    """Whether a line starts with a superscript number or sign, as a footnote does."""
    first = line.fragments[0]
    return is_superscript(first, line) and bool(NOTE_MARK.match(first.text))


def first_word_room(line: TextLine) -> float:
    """The room that a line's first word would need at the end of the line above."""
    text = line.text
    length = _UNSPACED_WORD_LENGTH if UNSPACED.match(text) else len(text.split(" ", 1)[0])
    return (length + 1) * (line.x1 - line.x0) / len(text) * _WIDE_WORD + line.size


def next_word_fits(above: TextLine, line: TextLine, right: float) -> bool:
    """Whether the first word of a line would have fitted on the line above, in a column that ends at `right`."""
    return right - above.x1 > first_word_room(line)
