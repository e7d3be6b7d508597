"""Takes typed decoration out of a table's text: the leaders between its cells, and rules made of dashes."""

from __future__ import annotations

import bisect
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from inspector.model import Layer
from inspector.model.reasons.layout import LayoutReason
from inspector.page.judged_page import Span
from inspector.page.layout.lines.grouping import LineBand, baseline_groups, by_x, join_lines
from inspector.page.layout.lines.text_line import TextFragment, TextLine
from inspector.page.layout.patterns import CURRENCIES, NUMERIC, share
from inspector.page.layout.tables.cell_text.line_splitting import WordSplitter, are_two_figures

_LEADERS = re.compile(r"[.·](?: ?[.·]){3,}|…(?: ?[….])+")
# Text that is all dots, or the leaders within a word.
_DOTS = re.compile(r"^[.·… ]+$|[.·]{3,}|…[….]+")
# A shorter word before a dot may be an abbreviation.
_TOUCHING_DOTS = re.compile(r"(?<=\w{4})\.{1,2}$")
# Underscores are left alone, as they are also the blanks of a form.
_TYPED_RULE = re.compile(r"[-=─═]{4}[-=─═+ ]*")
# What follows the leaders in a table of contents or an index.
_PAGE_REFERENCES = re.compile(r"\d{1,4}(?:[-–.]\d{1,3}(?<!\.\d\d))?(?:, \d{1,4}(?:[-–]\d{1,4})?)*,?")
# In a proportional font a dot or comma has about this share of the width of a letter or figure.
_DOT_WIDTH = 0.52
# The last line of a label is at most its words and its leaders.
_MAX_LABEL_PARTS = 2
# More than this share of the words after leaders are figures, and of the rows with leaders have such figures.
_FIGURES_SHARE = 0.5


def is_typed_rule(line: TextLine) -> bool:
    return bool(_TYPED_RULE.fullmatch(line.text))


def has_leaders(line: TextLine) -> bool:
    text = line.text
    return (".." in text or ". ." in text or not text.isascii()) and bool(_LEADERS.search(text))


def leads_to_figures(row: Sequence[TextLine]) -> bool:
    """Whether a row has leaders, and what follows them is amounts rather than page numbers or words."""
    if not any(map(has_leaders, row)):
        return False
    _, *rest = _LEADERS.split(" ".join(line.text for line in row))
    words = [word for word in " ".join(rest).split() if word not in CURRENCIES]
    is_reference = _PAGE_REFERENCES.fullmatch(" ".join(" ".join(rest).split()))
    return share([NUMERIC.fullmatch(word) for word in words]) > _FIGURES_SHARE and not is_reference


def _as_furniture(span: Span) -> Span:
    return span._replace(layer=Layer.FURNITURE, reason=LayoutReason.TABLE_DECORATION)


def _decoration(fragment: TextFragment) -> tuple[Span, ...]:
    return (*fragment.before, _as_furniture(fragment.span), *fragment.after)


def _cut_at_dots(word: TextFragment) -> Iterator[TextFragment]:
    """The dots in a word, and the text before and after them. Their places are estimated."""
    text = word.text
    cuts = sorted({0, len(text), *(at for dots in _DOTS.finditer(text) for at in dots.span())})
    if cuts == [0, len(text)] or word.before or word.after:
        yield word
        return
    widths = [_DOT_WIDTH if sign in ".·, " and not word.style.monospace else 1 for sign in text]
    total, box = sum(widths), word.span.box
    shares = [width / total for width in itertools.accumulate(widths, initial=0)]
    for start, stop in itertools.pairwise(cuts):
        if part := text[start:stop].strip():
            x0, x1 = (word.x0 + shares[at] * (word.x1 - word.x0) for at in (start, stop))
            is_upright = box.x0 == word.x0
            span = word.span._replace(text=part, box=box._replace(x0=x0, x1=x1) if is_upright else box)
            yield replace(word, span=span, text=part, x0=x0, x1=x1)


def _words(fragment: TextFragment, splitter: WordSplitter) -> list[TextFragment]:
    if _DOTS.fullmatch(fragment.text):
        return [fragment]
    return [part for word in splitter.split(fragment) for part in _cut_at_dots(word)]


def _label_first(words: list[TextFragment]) -> list[TextFragment]:
    """Some files run the leaders from the margin, and print the label over them. They then go after that label."""
    dots, *rest = words
    if not _DOTS.fullmatch(dots.text):
        return words
    return [*(word for word in rest if word.x0 < dots.x1), dots, *(word for word in rest if word.x0 >= dots.x1)]


def _with_leaders(word: TextFragment, dots: TextFragment) -> TextFragment:
    """A word with the leaders after it. Where they are spaced, their first dots often touch the word."""
    if not word.after and not dots.text.startswith("..") and (touching := _TOUCHING_DOTS.search(word.text)):
        text, first = word.text[: touching.start()], _as_furniture(word.span._replace(text=touching[0]))
        word = replace(word, text=text, span=word.span._replace(text=text), after=(first,))
    return replace(word, after=word.after + _decoration(dots))


def _cells(row: Sequence[TextLine], splitter: WordSplitter) -> list[TextLine]:
    """A row's text, cut at its leaders and between its figures. The leaders stay with the word before them."""
    words: list[TextFragment] = []
    line_starts: set[TextFragment] = set()
    for line in row:
        own = [part for fragment in line.fragments for part in _words(fragment, splitter)]
        line_starts.add(own[0])
        words += own
    cells: list[list[TextFragment]] = []
    after_leaders = False
    for word in _label_first(words):
        last = cells[-1][-1] if cells else None
        if last and _DOTS.fullmatch(word.text):
            cells[-1][-1], after_leaders = _with_leaders(last, word), True
            continue
        if not last or after_leaders or word in line_starts or are_two_figures(last, word):
            cells.append([])
        cells[-1].append(word)
        after_leaders = False
    return [TextLine.of(cell) for cell in cells]


def has_figures_after_leaders(lines: Sequence[TextLine]) -> bool:
    if not any(map(has_leaders, lines)):
        return False
    rows = [row for row in baseline_groups(lines) if has_leaders(join_lines(row))]
    return share([leads_to_figures(row) for row in rows]) > _FIGURES_SHARE


def without_leaders(lines: Sequence[TextLine], splitter: WordSplitter) -> list[TextLine]:
    """The lines, with each row that has leaders cut into its cells."""
    rows = baseline_groups(lines)
    return [line for row in rows for line in (_cells(row, splitter) if any(map(has_leaders, row)) else row)]


def bands_without_leaders(bands: Sequence[LineBand], splitter: WordSplitter) -> list[LineBand]:
    """The bands, with white space in place of the leaders to figures, and of those after a label that wraps."""
    result: list[LineBand] = []
    follows_figures = False
    for band in bands:
        has_figures = leads_to_figures(band)
        is_cut = has_figures or (follows_figures and len(band) <= _MAX_LABEL_PARTS and any(map(has_leaders, band)))
        result.append(sorted(without_leaders(band, splitter), key=by_x) if is_cut else band)
        follows_figures = is_cut or (follows_figures and bool(NUMERIC.fullmatch(band[-1].text)))
    return result


def with_typed_rules(lines: Sequence[TextLine], rules: Sequence[TextLine]) -> list[TextLine]:
    """The lines from the top down. Each typed rule is kept as furniture with the line before it, or the first."""
    ordered = sorted(lines, key=lambda line: (round(line.baseline), line.x0))
    baselines = [line.baseline for line in ordered]
    for rule in rules:
        at = max(bisect.bisect(baselines, rule.baseline) - 1, 0)
        *others, last = ordered[at].fragments
        typed = tuple(span for fragment in rule.fragments for span in _decoration(fragment))
        ordered[at] = replace(ordered[at], fragments=[*others, replace(last, after=last.after + typed)])
    return ordered
