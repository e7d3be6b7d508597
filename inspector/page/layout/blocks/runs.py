"""Turns lines into runs: adds the spaces between them, joins hyphenated words, and orders right-to-left text."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from inspector.model import Layer, Run
from inspector.model.reasons.layout import LayoutReason
from inspector.page.glyphs.spacing import WORD_GAP
from inspector.page.judged_page import Span
from inspector.page.layout.blocks import producer_quirks
from inspector.page.layout.file_order import white_space_between
from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.text_line import MAX_SYMBOL_LENGTH, TextFragment, TextLine, separator
from inspector.text import hyphenation
from inspector.text.scripts import RIGHT_TO_LEFT, UNSPACED
from inspector.text.words import LETTER, is_right_to_left, unspaced

# Ems: the usual width of a fixed-width font's characters, and the least that a measured width is believed to be.
_DEFAULT_CHARACTER_WIDTH, _MIN_CHARACTER_WIDTH = 0.6, 0.3
# A span's box may or may not include a space at its end, so such a span counts only this much as a measure of width.
_PADDED_SPAN_WEIGHT = 0.2
# Ems from baseline to baseline: a wider step in code includes a blank line.
_MAX_CODE_SPACING = 1.5
# More blank lines or spaces than this in code are a gap in the page, and not in the program.
_MAX_BLANK_LINES, _MAX_SPACES = 2, 120
# The spaces between leader dots are removed, as the dots would count as dozens of words and sentences.
_SPACED_DOTS = re.compile(r"(?:\. ){4,}\.")
_FIGURE_IN_CHINESE = re.compile("[0-9][\u3041-\u9fff]|[\u3041-\u9fff][0-9]")


def _are_in_logical_order(fragments: Sequence[TextFragment]) -> bool:
    """Whether they are stored text that follows on in the file, with its right-to-left words running leftwards."""
    starts = [fragment.span.box.x0 for fragment in fragments if RIGHT_TO_LEFT.search(fragment.text)]
    return (
        all(fragment.span.confidence is None for fragment in fragments)
        and fragments[-1].order - fragments[0].order == len(fragments) - 1
        and starts == sorted(starts, reverse=True)
    )


def _phrases(line: TextLine) -> Iterator[list[TextFragment]]:
    """A line's fragments, in groups whose inner order is known."""
    for part in line.parts or [line]:
        stored = sorted(part.fragments, key=lambda fragment: fragment.order)
        yield from [stored] if _are_in_logical_order(stored) else ([fragment] for fragment in part.fragments)


def _logical_order(line: TextLine, mirrored: bool) -> Sequence[TextFragment]:
    """A line's fragments as they are read. Each sequence that runs against the line's main direction is reversed."""
    if len(line.fragments) == 1 or not (mirrored or RIGHT_TO_LEFT.search(line.text)):
        return line.fragments
    right_to_left = is_right_to_left(line.text) or (mirrored and bool(RIGHT_TO_LEFT.search(line.text)))
    ordered: list[list[TextFragment]] = []
    opposite: list[list[TextFragment]] = []
    neutral: list[list[TextFragment]] = []  # Figures and signs, which join the opposite sequence if more of it follows.
    phrases = list(_phrases(line))
    for phrase in phrases if right_to_left == mirrored else reversed(phrases):
        text = "".join([fragment.text for fragment in phrase])
        if not LETTER.search(text):
            (neutral if opposite else ordered).append(phrase)
        elif is_right_to_left(text) == right_to_left:
            ordered += [*reversed(opposite), *neutral, phrase]
            opposite, neutral = [], []
        else:
            opposite, neutral = [*opposite, *neutral, phrase], []
    return [fragment for phrase in (*ordered, *reversed(opposite), *neutral) for fragment in phrase]


def _turns_back(last: TextFragment, fragment: TextFragment, line: TextLine) -> bool:
    """Whether the gap between two fragments is no space, but holds the rest of a number that runs the other way."""
    if fragment.order != last.order + 1 or fragment.span.confidence is not None:
        return False
    start, stop = min(last.x1, fragment.x1), max(last.x0, fragment.x0)
    filled = sum(one.x1 - one.x0 for one in line.fragments if start < (one.x0 + one.x1) / 2 < stop)
    has_space = " " in (last.span.text[-1], fragment.span.text[0])
    return not has_space and filled > 0 and stop - start - filled < WORD_GAP * line.size


def _cuts_word(visible: Span, following: Span) -> bool:
    """Whether a strike starts within a word or a number, as in "$500" with only the figures struck out."""
    return (
        following.layer is Layer.DELETED and white_space_between(visible, following) == "" and visible.text[-1] != " "
    )


def _append_fragment(runs: list[Run], fragment: TextFragment, space: str) -> None:
    """Append a fragment and the invisible spans beside it.

    The space before a visible run goes into that run, so that it remains when the invisible runs are left out.
    """
    if fragment.before:
        _append_invisible(runs, fragment.before, " " if runs else "")
        space = space or " " * bool(runs[-1].text[-1:] != " " and len(runs) == len(fragment.before))
        if not any(run.layer is fragment.span.layer for run in runs[-len(fragment.before) - 1 :]):
            runs[-1], space = runs[-1]._replace(text=runs[-1].text.rstrip() + " "), space.strip(" ")
    run = fragment.span.run(space + fragment.text)
    if ". . . ." in fragment.text:
        run = run._replace(text=_SPACED_DOTS.sub(lambda dots: dots[0].replace(" ", ""), run.text), original=run.text)
    if runs and not fragment.text.isascii():
        runs[-1], run = producer_quirks.compose_circled_sign(runs[-1], run)
    runs.append(run)
    if fragment.after:
        _append_invisible(runs, fragment.after, "" if _cuts_word(fragment.span, fragment.after[0]) else " ")


def _append_invisible(runs: list[Run], spans: Sequence[Span], space: str) -> None:
    last = None
    for span in spans:
        touching = last and last.text[-1:] != " " and span.text[:1] != " " and abs(span.box.x0 - last.box.x1) < ROUNDING
        runs.append(span.run(("" if touching else space) + span.text.strip()))
        last, space = span, " "


def move_to_layer(runs: Sequence[Run], layer: Layer, reason: LayoutReason | None = None) -> list[Run]:
    """The runs, with those of the body in another layer. Hidden, garbled and redacted runs keep theirs."""
    return [run._replace(layer=layer, reason=reason or run.reason) if run.layer is Layer.BODY else run for run in runs]


def _continues_url(before: str, after: str) -> bool:
    if before.endswith("/www.") or (before.endswith(("http:", "https:")) and after.startswith("//")):
        return True
    if before[-1] not in "._=&?" or "://" not in before.rsplit(" ", 1)[-1]:
        return False
    word = after.split(" ", 1)[0]
    return not word[0].isupper() and any(mark in word[:-1] for mark in "/._=")


def _character_size(lines: Sequence[TextLine]) -> tuple[float, float]:
    """The width of one character and the font size in lines of code, measured on their longest fragment."""
    fragments = (fragment for line in lines for fragment in line.fragments)
    longest = max(fragments, key=lambda one: len(one.text) * (1 if one.text == one.span.text else _PADDED_SPAN_WEIGHT))
    width = (longest.x1 - longest.x0) / len(longest.text)
    is_believable = len(longest.text) > MAX_SYMBOL_LENGTH and width > _MIN_CHARACTER_WIDTH * longest.size
    return width if is_believable else _DEFAULT_CHARACTER_WIDTH * longest.size, longest.size


class RunAssembler(NamedTuple):
    mirrored: bool  # The page's text runs from right to left.
    lexicon: hyphenation.Lexicon | None

    def _join_wrapped_line(self, runs: list[Run], above: TextLine, line: TextLine) -> str:
        """The space, if any, before a wrapped line. A hyphen that only breaks a word is taken off the last run."""
        before, after = above.text, line.text
        if above.fragments[-1].after or line.fragments[0].before:
            return " "
        if before[-1] in hyphenation.HYPHENS and not hyphenation.is_suspended(before, after):
            is_code = above.fragments[-1].style.monospace and not above.main.style.monospace
            if not is_code and runs[-1].text[-1] == before[-1] and hyphenation.breaks_word(before, after, self.lexicon):
                runs[-1] = hyphenation.without_hyphen(runs[-1])
            return ""
        if (before[-1] in "—–/" and before[-2:-1].strip()) or _continues_url(before, after):
            return ""
        if not before[-1].isascii() and (unspaced(before, after) or (UNSPACED.match(before[-1]) and after[0] in "“‘")):
            return ""
        return "" if _FIGURE_IN_CHINESE.match(before[-1] + after[0]) else " "

    def prose(self, lines: Sequence[TextLine], hard_breaks: Set[TextLine] = frozenset()) -> list[Run]:
        """The runs of lines that flow into each other. Only those in `hard_breaks` start a new line."""
        runs: list[Run] = []
        above = None
        for line in lines:
            space = "" if not above else "\n" if line in hard_breaks else self._join_wrapped_line(runs, above, line)
            last = None
            has_right_to_left = not line.text.isascii() and RIGHT_TO_LEFT.search(line.text)
            for fragment in _logical_order(line, self.mirrored):
                if last:
                    space = "" if has_right_to_left and _turns_back(last, fragment, line) else separator(last, fragment)
                _append_fragment(runs, fragment, space)
                last = fragment
            above = line
        return runs

    def code(self, lines: Sequence[TextLine]) -> list[Run]:
        """The runs of lines whose indents and blank lines matter."""
        left = min(line.x0 for line in lines)
        width, em = _character_size(lines)
        steps = [below.baseline - above.baseline for above, below in itertools.pairwise(lines)]
        spacing = min(max(min((step for step in steps if step > 0), default=0), em), _MAX_CODE_SPACING * em)
        runs: list[Run] = []
        for line, step in zip(lines, [0, *steps], strict=True):
            breaks = "\n" * min(max(round(step / spacing), 1), _MAX_BLANK_LINES + 1) if runs else ""
            last = None
            for fragment in line.fragments:
                gap = line.x0 - left if last is None else 0 if last.after or fragment.before else fragment.x0 - last.x1
                spaces = " " * min(round(gap / width), _MAX_SPACES)
                _append_fragment(runs, fragment, (spaces or separator(last, fragment)) if last else breaks + spaces)
                last = fragment
        return runs
