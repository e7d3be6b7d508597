"""Finds the words in type whose letters are set wider or tighter than usual.

A parser infers a space from a fixed gap. Here a gap is measured against the gaps between the letters around it.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from inspector.page.glyphs.runs import Glyph, GlyphRun
from inspector.page.glyphs.spacing import WIDE_GAP, WORD_GAP

_LONGEST_WORD = 17  # Letters. Longer words are rare enough to look for spaces in them.
_FUSED = re.compile(rf"\b(?:[a-zA-ZÀ-žА-я][,.]?){{{_LONGEST_WORD + 1}}}")
_SINGLE_LETTERS = re.compile(r" [^\W\d_] \S \S | \d \S \S \S \S ")

_SPACED_WORD = re.compile(r" ?(?:\S{1,2} )*\S{1,2} ?")
_WIDEST_SPACE = 1.8  # In ems, between the words of a spaced title.
_WIDER = 0.15  # In ems. In spaced type, a gap between words is this much wider than one between letters.
_TIGHT_SPACE = 0.085  # In ems: the same in tight type. Kerning moves letters apart by less.
_FEWEST_SPACED = 4  # Letters. Fewer are initials or the symbols of a formula.
_SPACED_SHARE = 0.7  # Of the gaps in spaced type, this many are spaces to the parser. Kerning closes the others.
_LETTER_SHARE = 0.6
_SHORTEST_WORDS = 3  # Letters on average. Gaps that come more often are uneven printing, and no spaces.
_VOWEL = re.compile(r"(?i)[aeiouy]|[^\x00-\x7f]")


class _Letter(NamedTuple):
    glyph: Glyph
    run: GlyphRun
    space: Glyph | None  # The space before it.
    gap: float  # Before it, in ems.


def may_have_odd_tracking(text: str) -> bool:
    """Whether a line has three single letters or five single figures in a row, or a very long word."""
    if _SINGLE_LETTERS.search(f" {text} "):
        return True
    return max(map(len, text.split(" "))) > _LONGEST_WORD and bool(_FUSED.search(text))


def _letters(line: Sequence[GlyphRun]) -> list[_Letter]:
    found: list[_Letter] = []
    space = None
    for run in line:
        for glyph in run.glyphs():
            if glyph.text == " ":
                space = glyph if not space or space.inferred else space
                continue
            gap = run.upright(glyph.box).x0 - run.upright(found[-1].glyph.box).x1 if found else 0
            found.append(_Letter(glyph, run, space, gap / (run.size or 1)))
            space = None
    return found


def _is_spaced(letters: Sequence[_Letter]) -> bool:
    """Whether they are spaced-out words, and not an alphabet, a row of figures or the heads of columns."""
    text, inner = "".join([one.glyph.text for one in letters]), letters[1:]
    inferred = sum(bool(one.space and one.space.inferred) for one in inner)
    return (
        len(text) >= _FEWEST_SPACED
        and inferred >= _SPACED_SHARE * sum(not one.space or one.space.inferred for one in inner) > 0
        and sum(map(str.isalpha, text)) >= _LETTER_SHARE * len(text)
        and list(text) != sorted(text)
        and bool(_VOWEL.search(text))
        and not any(one.run.span.style.italic and one.run.font != letters[0].run.font for one in letters)
    )


def _has_spaced_spaces(words: Sequence[Sequence[_Letter]]) -> bool:
    """Whether the file's own spaces between these words have the same room on both sides as all other glyphs."""
    gaps = [one.gap for word in words for one in word[1:]]
    if len(words) < 2 or len(gaps) < _FEWEST_SPACED:
        return False
    tracking = median(gaps)
    is_even = sum(abs(gap - tracking) < _TIGHT_SPACE for gap in gaps) >= _SPACED_SHARE * len(gaps)
    return is_even and all(_WIDER < word[0].gap - 2 * tracking < WIDE_GAP for word in words[1:])


def _word_starts(phrase: Sequence[_Letter]) -> list[bool]:
    """For each letter, whether a space comes before it."""
    starts = [bool(one.space) for one in phrase]
    stored = [bool(one.space and not one.space.inferred) for one in phrase]
    gaps = [one.gap for one, has_space in zip(phrase[1:], stored[1:], strict=True) if not has_space]
    if not gaps:
        return starts
    tracking = median(gaps)
    cuts = [0, *(at for at in range(1, len(phrase)) if stored[at]), len(phrase)]
    words = [phrase[start:stop] for start, stop in itertools.pairwise(cuts)]
    # Where the file has spaces of its own, one spaced word shows that the figures and signs around it are spaced too.
    if WORD_GAP < tracking < WIDE_GAP and (any(map(_is_spaced, [phrase, *words])) or _has_spaced_spaces(words)):
        return [
            starts[0],
            *(own or one.gap > tracking + _WIDER for one, own in zip(phrase[1:], stored[1:], strict=True)),
        ]
    if any(stored[1:]):
        # A word that is spaced out for emphasis, among ordinary ones.
        for (start, stop), word in zip(itertools.pairwise(cuts), words, strict=True):
            if _is_spaced(word) and max(one.gap for one in word[1:]) < median(one.gap for one in word[1:]) + _WIDER:
                starts[start + 1 : stop] = [False] * (stop - start - 1)
    elif tracking < WORD_GAP / 2 and _FUSED.search("".join([" " * bool(one.space) + one.glyph.text for one in phrase])):
        tight = [own or one.gap > tracking + _TIGHT_SPACE for one, own in zip(phrase, starts, strict=True)]
        if _SHORTEST_WORDS * sum(tight[1:]) < len(phrase):
            return [starts[0], *tight[1:]]
    return starts


def continues_title(last: Sequence[GlyphRun], line: Sequence[GlyphRun]) -> bool:
    """Whether a line is the next word of a spaced title. A parser ends a line at so wide a space."""
    if not last or not line or (one := last[-1].span).origin[1] != (other := line[0].span).origin[1]:
        return False
    is_near = 0 <= other.box.x0 - one.box.x1 < _WIDEST_SPACE * line[0].size
    return is_near and one.style == other.style and all(_SPACED_WORD.fullmatch(span.text) for span in (one, other))


def with_word_spaces(line: Sequence[GlyphRun]) -> list[GlyphRun]:
    """The runs of one line or one spaced title, with spaces between words and nowhere else."""
    letters = _letters(line)
    widest = WIDE_GAP if line[0].line == line[-1].line else _WIDEST_SPACE
    limits = (_WIDEST_SPACE if one.space and not one.space.inferred else widest for one in letters)
    cuts = [0, *(at for at, limit in enumerate(limits) if letters[at].gap >= limit), len(letters)]
    starts = [one for start, stop in itertools.pairwise(cuts) for one in _word_starts(letters[start:stop])]
    if starts == [bool(one.space) for one in letters]:
        return list(line)
    groups: list[tuple[GlyphRun, list[Glyph]]] = []
    for letter, starts_word in zip(letters, starts, strict=True):
        glyph, run = letter.glyph, letter.run
        if groups and starts_word:
            groups[-1][1].append(letter.space or Glyph(" ", glyph.box._replace(x1=glyph.box.x0), glyph.origin, True))
        if not groups or groups[-1][0] is not run:
            if groups and not starts_word and letter.gap > 0 and not run.span.angle:
                # Layout would take the gap between two runs for a space again.
                glyph = glyph._replace(box=glyph.box._replace(x0=groups[-1][1][-1].box.x1))
            groups.append((run, []))
        groups[-1][1].append(glyph)
    return [run.made_of(glyphs) for run, glyphs in groups]
