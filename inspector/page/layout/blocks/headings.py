"""Finds a page's possible headings, and scores their wording and their place among their neighbours."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence

from inspector.model import BlockKind
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.blocks.font_styles import PROSE_LENGTH, SIZE_STEP, font_style
from inspector.page.layout.blocks.heading_score import (
    CERTAIN_HEADING_SCORE,
    HEADING_SCORE,
    FontStyle,
    HeadingCandidate,
)
from inspector.page.layout.blocks.line_group import LineGroup, is_from_ocr
from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.grouping import dominant_size
from inspector.page.layout.lines.prose import MIN_PROSE_WORDS, sentences_run_on
from inspector.page.layout.lines.text_line import MAX_NUMBER_LENGTH, MAX_SYMBOL_LENGTH, TextLine, is_superscript
from inspector.page.layout.patterns import (
    ABSTRACT,
    BULLET,
    CHAPTER_LABEL,
    MARKER,
    MATHEMATICS,
    SECTION_NUMBER,
    SOURCE_NOTE,
    TABLE_CAPTION,
)
from inspector.text.sentences import COLONS, FULL_STOPS, PAUSES, ends_sentence
from inspector.text.words import LETTER, word_count

# What a clue adds to a block's score or takes from it. A decisive one is as much as a heading needs.
_HINT, _SLIGHT, _WEAK, _FAIR, _GOOD, _STRONG, _DECISIVE = 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, HEADING_SCORE
# The penalty for a block's last character. A Latin full stop may end an abbreviation, so it counts for less.
_ENDING_PENALTIES = {**dict.fromkeys(COLONS, _HINT), **dict.fromkeys(PAUSES + FULL_STOPS, _DECISIVE), ".": _GOOD}

# No heading is longer.
MAX_HEADING_LINES, MAX_HEADING_LENGTH = 4, 220
# Except that a bold question may be so many times as long.
_QUESTION_ALLOWANCE = 2
# Few titles have more lines or words than these, and hardly any has more words than the last.
_USUAL_LINES, _USUAL_WORDS, _MANY_WORDS = 2, 12, 20
# Text with a smaller share of letters is figures or code. So many letters more are granted for a section's number.
_MIN_LETTER_SHARE, _NUMBER_ALLOWANCE = 0.4, 4
# Capitals are an abbreviation up to this many letters.
_ABBREVIATION_LENGTH = 3
# A list of names has at least this many commas, and more than one for every so many words.
_LIST_COMMAS, _WORDS_PER_COMMA = 3, 4
# A person's name has at most this many words.
_NAME_WORDS = 4
# A line in more parts than this is a row of labels or names.
_MAX_PARTS = 3
# Ems: a heading has more space above it than this.
_MIN_SPACE_ABOVE = 0.6
# A heading usually has this many times more space above it than below it.
_SPACE_RATIO = 1.3
# Sizes between these multiples of a block's own are alike.
_SMALLER, _LARGER = 0.8, 1.15
# Ems from the column's edge beyond which the title of a chart starts.
_MIN_LABEL_INSET = 3
# Ems within which the title of an axis stands below its labels.
_MAX_AXIS_GAP = 1.2
# Characters: a page with more stored text than this is no scan with a stamp on it.
_STORED_LENGTH = 500
# Characters: a line this short over a table of contents is its title.
_CONTENTS_TITLE_LENGTH = 30
# Points: on a slide the title is at least the first size, and most other text at least the second.
_SLIDE_TITLE_SIZE, _SLIDE_TEXT_SIZE = 20, 14
# Points: on a lower slide, such as TeX makes, those sizes shrink in proportion.
_SLIDE_HEIGHT = 380
# A slide's title starts above this share of the page's height, unless it is all that the slide says.
_SLIDE_TITLE_DEPTH = 0.25
_CHINESE_SUBSECTION = re.compile(r"[（(][一二三四五六七八九十]{1,3}[）)]")
_USUAL_TITLE = re.compile(rf"{ABSTRACT.pattern}|introduction|references|bibliography|acknowledge?ments?", re.IGNORECASE)


def _wording_score(text: str, lines: int) -> float | None:
    """What a block's words say for or against its being a heading, or None if they rule that out."""
    if BULLET.match(text) or SOURCE_NOTE.match(text) or MATHEMATICS.search(text) or "://" in text or "@" in text:
        return None
    letters, words = len(LETTER.findall(text)), word_count(text)
    section, chapter = SECTION_NUMBER.match(text), CHAPTER_LABEL.match(text)
    is_subsection = section is not None and "." in section["number"]
    has_words = words and letters >= _MIN_LETTER_SHARE * len(text) - _NUMBER_ALLOWANCE
    if not has_words and not (section and is_subsection and text[section.end()].isalpha()):
        return None
    score = 0.0
    if (
        is_subsection
        or _CHINESE_SUBSECTION.match(text)
        or _USUAL_TITLE.fullmatch(text)
        or (chapter and not text[chapter.end() :].lstrip()[:1].islower())
    ):
        score += _GOOD
    elif section:
        # Lists are numbered with letters too, but seldom with capitals.
        score += _GOOD if section["number"].isupper() else _HINT
    elif MARKER.match(text) or text[0] in '*([“"':
        score -= _WEAK
    if text.isupper() and letters > _ABBREVIATION_LENGTH:
        score += _FAIR
    if text.count(",") >= _LIST_COMMAS and text.count(",") > words / _WORDS_PER_COMMA:
        score -= _STRONG
    if text[0].islower():
        score -= _STRONG + _FAIR * (text[-1] in FULL_STOPS)
    score -= _ENDING_PENALTIES.get(text[-1], 0)
    return score - _SLIGHT * (words > _USUAL_WORDS) - _WEAK * (words > _MANY_WORDS) - _SLIGHT * (lines > _USUAL_LINES)


def _space_between(above: LineGroup | None, below: LineGroup | None) -> float | None:
    """The space between two blocks, if one stands over the other."""
    if not above or not below:
        return None
    space = below.lines[0].top - above.lines[-1].bottom
    return space if space > -ROUNDING else None


def _context_score(group: LineGroup, before: LineGroup | None, after: LineGroup | None, style: FontStyle) -> float:
    """What a block's neighbours say for or against its being a heading."""
    em = group.lines[0].size
    above, below = _space_between(before, group), _space_between(group, after)
    score = 0.0
    if above is not None and before and _SMALLER * style.size < before.lines[-1].size < style.size + SIZE_STEP:
        score -= _WEAK * (above < _MIN_SPACE_ABOVE * em)
        score += _HINT * (below is not None and above > max(_SPACE_RATIO * below, em))
    if not after or below is None:
        score -= _GOOD if before and not after else _WEAK
    elif not after.lines[0].block:
        text, following = after.text, font_style(after.lines[-1])
        if after.is_contents and not (before and before.is_contents):
            score += _GOOD * (len(group.text) < _CONTENTS_TITLE_LENGTH)
        elif following == style and (style.bold or len(text) <= PROSE_LENGTH) and not SECTION_NUMBER.match(text):
            score -= _WEAK
        elif len(text) > PROSE_LENGTH and not after.is_contents:
            # An item of a list is followed by the next item, or by text that keeps its indent.
            title = group.text
            is_numbered = title[0].isdigit() and MARKER.match(title) and title[-1] not in FULL_STOPS
            heads_text = (
                len(after.lines) > 1 and not MARKER.match(text) and after.lines[-1].x0 < group.lines[0].x0 + ROUNDING
            )
            score += _HINT + _WEAK * bool(is_numbered and heads_text)
        elif not word_count(text):
            score -= _WEAK
    return score


def _is_kicker(group: LineGroup, after: LineGroup | None) -> bool:
    """Whether a page's first block stands over a larger title, and so names the series or section that it is in."""
    if not after or after.lines[0].block or after.is_contents or _space_between(group, after) is None:
        return False
    is_smaller = font_style(after.lines[-1]).size > _LARGER * font_style(group.lines[-1]).size
    return is_smaller and not CHAPTER_LABEL.match(group.text)


def _form_penalty(group: LineGroup) -> float:
    """The penalty for a block that is a row of labels, a list of authors, only partly bold, or code."""
    first = group.lines[0]
    is_row = first.tabbed or len(first.parts) > _MAX_PARTS
    # Each author of a paper has the superscript mark of an institution. A title has its marks together at its end.
    raised = [is_superscript(fragment, line) for line in group.lines for fragment in line.fragments]
    are_authors = sum(raised) > 1 and (raised != sorted(raised) or word_count(group.text) <= _NAME_WORDS)
    lead = first.fragments[0]
    is_partly_bold = (lead.style.bold and not first.bold and len(lead.text) > MAX_SYMBOL_LENGTH) or any(
        line.bold != group.lines[-1].bold for line in group.lines if word_count(line.text)
    )
    return _DECISIVE * (is_row + are_authors) + _STRONG * (is_partly_bold + (group.kind is BlockKind.CODE))


def _has_several_words(group: LineGroup) -> bool:
    counts = itertools.accumulate(word_count(line.text) for line in group.lines)
    return any(count >= MIN_PROSE_WORDS for count in counts)


def _opens_text(group: LineGroup, before: LineGroup | None, after: LineGroup | None) -> bool:
    """Whether a line in one style ends in a word, stands clear of a finished text, and is nearer to the next one."""
    line, above, below = group.lines[0], _space_between(before, group), _space_between(group, after)
    if not before or not after or below is None or len(group.lines) > 1 or group.kind is not BlockKind.PARAGRAPH:
        return False
    start, em = after.lines[0], line.size
    return (
        (above is None or above > max(below, em))
        and ends_sentence(before.text or ":", FULL_STOPS)
        and (line.text[-1].isalnum() or line.text[-1] in ")?）？")
        and not CHAPTER_LABEL.match(line.text)  # Its wording tells whether that is a title or a sentence.
        and all(
            one.style.italic == line.main.style.italic for one in line.fragments if len(one.text) > MAX_NUMBER_LENGTH
        )
        and (line.x0 < start.x0 + ROUNDING or abs(line.centre - (after.left + after.right) / 2) < em)
        and after.kind is BlockKind.PARAGRAPH
        and start.text[0].isalpha()
        and not start.text[0].islower()
        and len(after.text.encode()) > PROSE_LENGTH  # Bytes make up for the width of Chinese characters.
        and font_style(start) != font_style(line)
    )


def _heads_text(group: LineGroup, after: LineGroup | None) -> bool:
    """Whether a block is as short as a title and ends like one, and a longer text follows it."""
    last = group.lines[-1]
    return (
        after is not None
        and after.kind is BlockKind.PARAGRAPH
        and len(group.lines) <= _USUAL_LINES
        and (last.text[-1].isalpha() or last.text[-1] in ")?）？")
        and not (last.tabbed or after.is_contents or after.lines[0].text[0].islower())
        and (len(after.lines) > 1 or ends_sentence(after.lines[0].text))
        and len(after.text.encode()) > PROSE_LENGTH
    )


def _byline(groups: Sequence[LineGroup]) -> Sequence[LineGroup]:
    """The smaller blocks between a paper's title and its abstract. They name its authors, however large they are."""
    end = next((at for at, group in enumerate(groups) if ABSTRACT.fullmatch(group.lines[0].text)), 0)
    if not end:
        return []
    title = max(groups[:end], key=lambda group: group.lines[0].size)
    between = groups[groups.index(title) : end]
    if any(len(group.lines) > MAX_HEADING_LINES and sentences_run_on(group.lines) for group in between):
        return []
    return [group for group in between if _LARGER * group.lines[0].size < title.lines[0].size]


def _figure_labels(groups: Sequence[LineGroup]) -> set[LineGroup]:
    """The short texts that stand away from the edge among the labels of a figure, above its caption or source."""
    found: set[LineGroup] = set()
    for at, caption in enumerate(groups):
        text = caption.lines[0].text
        if (chart := caption.lines[0]).block and chart.block.reason is LayoutReason.CHART_LABELS:
            found.update(one for one in groups if _is_axis_title(one, chart))
        if (caption.kind is BlockKind.CAPTION and not TABLE_CAPTION.match(text)) or SOURCE_NOTE.match(text):
            above = list(itertools.takewhile(_may_be_label, reversed(groups[:at])))
            # A single line over a mere picture may be the heading of a section that starts with it.
            if sum(bool(one.lines[0].fragments) for one in above) > 1:
                edge = min(one.left for one in groups if one.left < caption.right and caption.left < one.right)
                found.update(one for one in above if one.lines[0].x0 - edge > _MIN_LABEL_INSET * one.lines[0].size)
    return {one for one in found if not (SECTION_NUMBER.match(one.text) or CHAPTER_LABEL.match(one.text))}


def _is_axis_title(group: LineGroup, chart: TextLine) -> bool:
    """Whether a line stands directly under a chart's labels, away from their left end."""
    line = group.lines[0]
    is_below = -line.size < line.top - chart.bottom < _MAX_AXIS_GAP * line.size
    return len(group.lines) == 1 and is_below and chart.x0 + line.size < line.x0 and line.centre < chart.x1


def _may_be_label(group: LineGroup) -> bool:
    if block := group.lines[0].block:
        return not block.cells
    return group.kind is BlockKind.PARAGRAPH and len(group.text) <= PROSE_LENGTH and not ends_sentence(group.text)


def _candidates(groups: Sequence[LineGroup]) -> Iterator[tuple[LineGroup, HeadingCandidate]]:
    """The blocks that would be headings if their type stood out enough."""
    body = [group for group in groups if group.kind is not BlockKind.FOOTNOTE]
    stored = sum(len(line.text) for group in body for line in group.lines if line.main.span.confidence is None)
    labels = {*_byline(body), *_figure_labels(body)}
    for at, group in enumerate(body):
        # Below the top of a page of stored text, recognised words are those of an illustration.
        if at and stored > _STORED_LENGTH and group.lines[0].main.span.confidence is not None:
            continue
        if group.kind not in (BlockKind.PARAGRAPH, BlockKind.CODE) or group.is_contents or group in labels:
            continue
        allowance = _QUESTION_ALLOWANCE if group.lines[0].bold and group.lines[-1].text.endswith("?") else 1
        if len(group.lines) > allowance * MAX_HEADING_LINES or group.lines[0].has_drawn_bullet:
            continue
        if len(text := group.text) > allowance * MAX_HEADING_LENGTH:
            continue
        if (wording := _wording_score(text, len(group.lines))) is None:
            continue
        style = font_style(group.lines[-1])
        before, after = body[at - 1] if at else None, body[at + 1] if at + 1 < len(body) else None
        if not before and _is_kicker(group, after):
            continue
        clues = wording + _context_score(group, before, after, style) - _form_penalty(group)
        is_over_text = after and not after.lines[0].bold and _has_several_words(after)
        size_below = after.lines[0].size if after and is_over_text else 0
        from_ocr = is_from_ocr(group.lines[0])
        opens_text = not from_ocr and _opens_text(group, before, after)
        heads_text = _heads_text(group, after)
        yield group, HeadingCandidate(style, clues, size_below, from_ocr, opens_text=opens_text, heads_text=heads_text)


def mark_headings(groups: Sequence[LineGroup], body: FontStyle) -> dict[LineGroup, HeadingCandidate]:
    """Mark the headings as far as one page can tell, and return all candidates for the last pass to judge again."""
    candidates = dict(_candidates(groups))
    for group, candidate in candidates.items():
        if candidate.score(body) >= HEADING_SCORE:
            group.kind, group.reason, group.level = BlockKind.HEADING, candidate.reason(body), 1
            group.hard_breaks.clear()
    return candidates


def margin_candidates(groups: Sequence[LineGroup]) -> dict[LineGroup, HeadingCandidate]:
    """The lines at a page's very top or foot that are worded like headings. Only other pages can show that they are."""
    return {
        group: HeadingCandidate(font_style(group.lines[-1]), 0, 0, is_from_ocr(group.lines[0]), in_margin=True)
        for group in groups
        if len(group.lines) <= _USUAL_LINES and not group.lines[0].block and not _form_penalty(group)
        if (wording := _wording_score(group.text, len(group.lines))) is not None and wording >= -_WEAK
    }


def mark_slide_title(groups: Sequence[LineGroup], height: float) -> dict[LineGroup, HeadingCandidate]:
    """On a wide page of large type, mark the largest text at the top as its title, however that is worded."""
    texts = [group for group in groups if not group.lines[0].block]
    if not texts:
        return {}
    title = max(texts, key=lambda group: round(group.lines[0].size))
    first, others = title.lines[0], [line for group in texts if group is not title for line in group.lines]
    scale = min(height / _SLIDE_HEIGHT, 1)
    is_title = (
        title.kind in (BlockKind.PARAGRAPH, BlockKind.HEADING)
        and first.size >= scale * _SLIDE_TITLE_SIZE
        and len(title.lines) < MAX_HEADING_LINES
        and not (is_from_ocr(first) or first.has_drawn_bullet or BULLET.match(first.text) or title.is_contents)
        and any(map(str.isalnum, first.text))
    )
    text_size = dominant_size([line for line in others if not line.monospace] or others)  # Code is small on any slide.
    is_at_top = first.top < _SLIDE_TITLE_DEPTH * height
    if not is_title or (others and not (is_at_top and scale * _SLIDE_TEXT_SIZE <= text_size < first.size)):
        return {}
    title.kind, title.reason, title.level = BlockKind.HEADING, LayoutReason.SLIDE_TITLE, 1
    title.hard_breaks.clear()
    return {title: HeadingCandidate(font_style(first), CERTAIN_HEADING_SCORE, 0, from_ocr=False)}
