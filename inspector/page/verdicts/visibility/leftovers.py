"""Finds words that were removed under a bar, and that a bookmark, the title, a tag, a link or a comment still has.

Such a string has the words that stand beside the bar, and in the bar's place it has others that would fill it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from inspector.checks.visibility import Appearance, Extent, Patch, is_dark, judge
from inspector.model import Box, Code, DocumentWarning, Layer, warn
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.model.lazy_patterns import lazy_pattern
from inspector.model.reasons.pages import Leftover
from inspector.page.evidence import AnnotationKind, PageDescription, PageEvidence, PaintOperation, is_light
from inspector.page.glyphs.runs import GlyphRun
from inspector.page.rendering import RenderedArea
from inspector.text.personal_data import personal_data
from inspector.text.redaction_labels import is_placeholder, is_redaction_label
from inspector.text.scripts import UNSPACED_LETTERS
from inspector.text.words import text_width

_WORD = lazy_pattern(rf"[{UNSPACED_LETTERS}]|[^\W_{UNSPACED_LETTERS}]+")
_HIGHEST_BAR = 60  # Points: a bar over a large title.
_BAR_SHAPE = 1.3  # A bar is at least this many times as wide as it is high. A bullet is not.
_LOWEST, _HIGHEST = 0.6, 2.2  # A bar's height, in ems of its line.
BAR_REACH = 1.5  # In the bar's heights: how far the words of its line may stand from it.
_LETTER_WIDTH = 0.5  # In ems.
_NARROWEST, _WIDEST = 0.5, 3  # A bar's width, as a multiple of what the removed words would take.
_ON_BAR = 0.25  # The share of a note's icon, or of a smaller bar, in which the two overlap.
_CONTEXT_LETTERS, _CONTEXT_WORDS = 4, 3  # So many letters must agree, and so many words unless they are all there are.
_REMEDY = "Remove the words from the bookmarks, properties, tags, links and comments too before sharing the file."


class LeftoverWords(NamedTuple):
    text: str
    warning: DocumentWarning


class _BarInLine(NamedTuple):
    box: Box
    before: list[str]  # The words of its line, folded.
    after: list[str]
    label: str  # What is printed on it.
    size: float


def is_bar_shaped(operation: PaintOperation) -> bool:
    box = operation.box
    shaped = box.height <= _HIGHEST_BAR and box.width >= _BAR_SHAPE * box.height
    return shaped and operation.may_be_bar and not is_light(operation.colour)


def is_black_bar(operation: PaintOperation) -> bool:
    return operation.colour is not None and is_dark(operation.colour) and is_bar_shaped(operation)


def _folded(text: str) -> list[str]:
    return [word.casefold() for word in _WORD.findall(text)]


def _in_line(bar: Box, text: SpatialIndex[GlyphRun], page: Box) -> _BarInLine | None:
    middle = (bar.y0 + bar.y1) / 2
    level = text.overlapping(Box(0, middle - 1, page.x1, middle + 1))
    if any(run.span.layer is not Layer.BODY and run.span.box.overlap(bar) for run in level):
        return None  # Its words are still there, and are judged like any others.
    words = [word for run in level if _LOWEST <= bar.height / max(run.size, 1) <= _HIGHEST for word in run.words()]
    words.sort(key=lambda word: word.span.box.x0)

    def row(outwards: list[GlyphRun]) -> list[GlyphRun]:
        """The words that follow each other from the bar outwards."""
        last = bar
        for count, word in enumerate(outwards):
            box = word.span.box
            if max(box.x0 - last.x1, last.x0 - box.x1) > BAR_REACH * bar.height:
                return outwards[:count]
            last = box
        return outwards

    centres = [(word.span.box.x0 + word.span.box.x1) / 2 for word in words]
    before = row([word for word, x in zip(words, centres, strict=True) if x < bar.x0][::-1])[::-1]
    after = row([word for word, x in zip(words, centres, strict=True) if x > bar.x1])
    if not before and not after:
        return None
    label = "".join(run.span.text for run in level if run.span.box.lies_mostly_in(bar))
    first, last = (_folded(" ".join(word.span.text for word in side)) for side in (before, after))
    return _BarInLine(bar, first, last, label, max(word.size for word in before + after))


def _agreement(line: Sequence[str], stored: Sequence[str]) -> int | None:
    """How many words agree from the bar outwards. None if they are too few to be the same line."""
    same = next((at for at, (one, other) in enumerate(zip(line, stored, strict=False)) if one != other), None)
    if same is None:  # One of them ends. The line may have a number that its bookmark lacks, or the other way round.
        return min(len(line), len(stored))
    return same if same >= _CONTEXT_WORDS else None


def _gap_fillers(bar: _BarInLine, text: str) -> Iterator[tuple[int, str]]:
    """What the string has in the bar's place, with the number of letters around it that agree with the line."""
    matches = list(_WORD.finditer(text))
    words = [match[0].casefold() for match in matches]
    starts = [0, *(at + 1 for at, word in enumerate(words) if [word] == bar.before[-1:])]
    ends = [len(words), *(at for at, word in enumerate(words) if [word] == bar.after[:1])]
    for start in starts:
        if (left := _agreement(bar.before[::-1], words[:start][::-1])) is None:
            continue
        for end in (end for end in ends if end > start):
            filler = text[matches[start].start() : matches[end - 1].end()]
            if not _NARROWEST <= bar.box.width / (_LETTER_WIDTH * bar.size * text_width(filler)) <= _WIDEST:
                continue
            right = _agreement(bar.after, words[end:])
            # A string that ends in the bar's place, while the line goes on, must at least begin as the line does.
            whole = (left or not bar.before or right == len(bar.after)) and (
                right or not bar.after or left == len(bar.before)
            )
            if right is not None and whole:
                yield len("".join(words[start - left : start] + words[end : end + right])), filler


def _noted_on(bar: Box, note: PageDescription, shown: str) -> str | None:
    """The name or number in a note on the bar, if it would fill the bar and the page does not show it."""
    if not note.box or not (words := personal_data(note.text)) or f" {' '.join(_folded(words))} " in shown:
        return None
    fits = _NARROWEST <= bar.width / (_LETTER_WIDTH * bar.height * text_width(words)) <= _WIDEST
    is_on_bar = note.box.overlap(bar) > _ON_BAR * min(bar.area, note.box.area) and note.box.height <= _HIGHEST_BAR
    return words if fits and is_on_bar else None


def _noted_words(
    bars: Sequence[PaintOperation], notes: Sequence[PageDescription], shown: str, evidence: PageEvidence
) -> Iterator[LeftoverWords]:
    """What comments and alternative texts say on black bars. These need no words beside them."""
    black = SpatialIndex((one.box, one.box) for one in bars if is_black_bar(one))
    for note in notes:
        for bar in black.overlapping(note.box, MOST_NEIGHBOURS) if note.box else ():
            if (words := _noted_on(bar, note, shown)) and _looks_redacted(bar, evidence):
                yield LeftoverWords(words, _warning(note.kind, bar))
                break


def _leftover(bar: _BarInLine, description: PageDescription, shown: str) -> str | None:
    if description.kind is Leftover.LINK and (link := description.box):
        # With a label of its own, a box with a link is a button.
        on_bar = 2 * link.overlap(bar.box) > max(link.area, bar.box.area) and is_placeholder(bar.label)
        return description.text.removeprefix("mailto:") if on_bar else None
    letters, filler = max(_gap_fillers(bar, description.text), default=(0, ""))
    is_new = letters >= _CONTEXT_LETTERS and f" {' '.join(_folded(filler))} " not in shown
    return filler if is_new and not is_placeholder(filler) else None


def _looks_redacted(bar: Box, evidence: PageEvidence) -> bool:
    from inspector.page.verdicts.visibility.pixels.backgrounds import measure_background

    rendered = RenderedArea(evidence, bar.grown(bar.height))
    colour = measure_background(rendered.without_text[rendered.window(bar.grown(-bar.height / 6))]).even_colour
    return colour is not None and judge(Appearance(cover=Patch(colour, Extent.BAR))).layer is Layer.REDACTED


def _own_texts(bars: Sequence[PaintOperation], evidence: PageEvidence) -> Iterator[LeftoverWords]:
    """The words that black bars have as their own replacement text. A coloured shape's may name its colour."""
    black = SpatialIndex((one.box, one.box) for one in bars if is_black_bar(one))
    for text, area in (one for check in evidence.glyph_checks() for one in check.shape_texts):
        if sum(map(str.isalnum, text)) < _CONTEXT_LETTERS or is_placeholder(text) or is_redaction_label(text):
            continue
        own = [bar for bar in black.overlapping(area) if bar.lies_mostly_in(area)]
        room = sum(bar.width / (_LETTER_WIDTH * bar.height) for bar in set(own)) / text_width(text)
        if _NARROWEST <= room <= _WIDEST and _looks_redacted(own[0], evidence):
            yield LeftoverWords(text, _warning(Leftover.TAG, area))


def leftover_words(
    runs: Sequence[GlyphRun], evidence: PageEvidence, descriptions: Callable[[], Sequence[PageDescription]]
) -> Iterator[LeftoverWords]:
    """`descriptions` is called only if a bar stands in a line of text."""
    if not (shaped := list(filter(is_bar_shaped, evidence.paint.operations))):
        return
    yield from _own_texts(shaped, evidence)
    boxes = dict.fromkeys(one.box for one in shaped)
    text = SpatialIndex(((run.span.box, run) for run in runs if not run.span.angle), evidence.area.height)
    bars = [bar for box in boxes if (bar := _in_line(box, text, evidence.area))]
    comments = (one for one in evidence.annotations() if one.kind is AnnotationKind.COMMENT and one.text)
    notes = [*evidence.paint.descriptions, *(PageDescription(Leftover.COMMENT, one.text, one.box) for one in comments)]
    if not bars and not notes:
        return
    shown = f" {' '.join(word for run in runs if run.span.layer is Layer.BODY for word in _folded(run.span.text))} "
    emptied = [
        one for one in shaped if all(run.span.layer is Layer.BODY for run in text.overlapping(one.box, MOST_NEIGHBOURS))
    ]
    yield from _noted_words(emptied, notes, shown, evidence)
    strings = [*descriptions(), *notes] if bars else []
    for bar in bars:
        found = {words: one.kind for one in strings if (words := _leftover(bar, one, shown))}
        if found and _looks_redacted(bar.box, evidence):
            for words, kind in found.items():
                yield LeftoverWords(words, _warning(kind, bar.box))


def _warning(kind: Leftover, bar: Box) -> DocumentWarning:
    return warn(Code.FAILED_REDACTION, kind.sentence, reason=kind, remedy=_REMEDY, boxes=[bar])
