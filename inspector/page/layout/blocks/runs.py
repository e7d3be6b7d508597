"""From lines to runs: the spaces between them, broken words, and the order of mixed scripts."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Sequence, Set
from typing import NamedTuple

from inspector.model import Layer, Run
from inspector.page.judged_page import Span
from inspector.page.layout.lines.orientation import is_right_to_left
from inspector.page.layout.lines.text_line import TextFragment, TextLine, separator
from inspector.text import hyphenation
from inspector.text.scripts import RIGHT_TO_LEFT, UNSPACED
from inspector.text.words import LETTER, unspaced

# A typewriter font's characters are this many ems wide, where a line is too short to tell.
_PITCH = 0.6
# More blank lines or columns than this in code are a gap in the page, not in the program.
_MOST_BLANK_LINES, _MOST_SPACES = 2, 120
# Leaders would otherwise count as dozens of words and sentences.
_SPACED_DOTS = re.compile(r"(?:\. ){4,}\.")

# With its classic fonts TeX prints an accent and then its letter over it. Elsewhere "´" may be an apostrophe.
_TEX_FONT = re.compile(r"CM(?!TT)|NimbusRom|NimbusSan")
_ACCENTS = dict(zip("´¨ˆ˜ˇ˘˚˝", "\u0301\u0308\u0302\u0303\u030c\u0306\u030a\u030b", strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-zı])")
# It also draws these signs as a letter and then, in another font, a circle around it.
_CIRCLE, _CIRCLED = "\u20dd", {"c": "©", "R": "®"}


def _accented(match: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", match[2].replace("ı", "i") + _ACCENTS[match[1]])
    return letter if len(letter) == 1 else match[0]


def _logical(line: TextLine, mirrored: bool) -> list[TextFragment]:
    """A line's pieces as they are read: each stretch in the other direction than the page's is reversed."""
    if len(line.fragments) == 1 or not (mirrored or RIGHT_TO_LEFT.search(line.text)):
        return line.fragments
    right_to_left = is_right_to_left(line.text) or (mirrored and bool(RIGHT_TO_LEFT.search(line.text)))
    fragments = line.fragments if right_to_left == mirrored else line.fragments[::-1]
    ordered: list[TextFragment] = []
    foreign: list[TextFragment] = []
    neutral: list[TextFragment] = []
    for fragment in fragments:
        if not LETTER.search(fragment.text):
            (neutral if foreign else ordered).append(fragment)
        elif is_right_to_left(fragment.text) == right_to_left:
            ordered += [*reversed(foreign), *neutral, fragment]
            foreign, neutral = [], []
        else:
            foreign, neutral = [*foreign, *neutral, fragment], []
    return [*ordered, *reversed(foreign), *neutral]


def _add(runs: list[Run], fragment: TextFragment, space: str) -> None:
    """Add a piece and the concealed spans beside it. A visible run holds its own space, as the others may go."""
    if fragment.before:
        _add_invisible(runs, fragment.before, " " if runs else "")
        space = space or " " * bool(runs[-1].text[-1:] != " " and len(runs) == len(fragment.before))
        if not any(run.layer is fragment.span.layer for run in runs[-len(fragment.before) - 1 :]):
            runs[-1], space = runs[-1]._replace(text=runs[-1].text.rstrip() + " "), space.strip(" ")
    run = fragment.span.run(space + fragment.text)
    if ". . . ." in fragment.text:
        run = run._replace(text=_SPACED_DOTS.sub(lambda dots: dots[0].replace(" ", ""), run.text), original=run.text)
    if not fragment.text.isascii() and _LOOSE_ACCENT.search(run.text) and _TEX_FONT.match(fragment.style.font or ""):
        run = run._replace(text=_LOOSE_ACCENT.sub(_accented, run.text), original=run.raw)
    if fragment.text.startswith(_CIRCLE) and runs and (sign := _CIRCLED.get(runs[-1].text[-1:])):
        runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1], original=runs[-1].raw)
        run = run._replace(text=sign + fragment.text[1:], original=run.raw)
    runs.append(run)
    if fragment.after:
        _add_invisible(runs, fragment.after, " ")


def _add_invisible(runs: list[Run], spans: Sequence[Span], space: str) -> None:
    last = None
    for span in spans:
        touching = last and last.text[-1:] != " " and span.text[:1] != " " and abs(span.box.x0 - last.box.x1) < 1
        runs.append(span.run(("" if touching else space) + span.text.strip()))
        last, space = span, " "


def in_layer(runs: Sequence[Run], layer: Layer, reason: str | None = None) -> list[Run]:
    """The runs, with those of the body in another layer. Concealed ones keep theirs."""
    return [run._replace(layer=layer, reason=reason or run.reason) if run.layer is Layer.BODY else run for run in runs]


class RunAssembler(NamedTuple):
    mirrored: bool
    lexicon: hyphenation.Lexicon | None

    def _line(self, runs: list[Run], line: TextLine, space: str) -> None:
        last = None
        for fragment in _logical(line, self.mirrored):
            _add(runs, fragment, separator(last, fragment) if last else space)
            last = fragment

    def _wrap(self, runs: list[Run], last: TextLine, line: TextLine) -> str:
        """What joins a line to the one before. A hyphen that breaks a word is taken off the last run."""
        before, after = last.text, line.text
        if last.fragments[-1].after or line.fragments[0].before:
            return " "
        if before[-1] in hyphenation.HYPHENS and not hyphenation.is_suspended(before, after):
            is_code = last.fragments[-1].style.monospace and not last.main.style.monospace
            if not is_code and runs[-1].text[-1] == before[-1] and hyphenation.breaks_word(before, after, self.lexicon):
                runs[-1] = hyphenation.without_hyphen(runs[-1])
            return ""
        if before[-1] in "—–/" and before[-2:-1].strip():
            return ""
        if before[-1] in "._=&?" and "://" in before.rsplit(" ", 1)[-1] and _continues_address(after):
            return ""
        if not before[-1].isascii() and (unspaced(before, after) or (UNSPACED.match(before[-1]) and after[0] in "“‘")):
            return ""
        return " "

    def prose(self, lines: Sequence[TextLine], hard_breaks: Set[TextLine] = frozenset()) -> list[Run]:
        """The runs of lines that flow into each other, except that those in `hard` start a new line."""
        runs: list[Run] = []
        last = None
        for line in lines:
            self._line(runs, line, "" if not last else "\n" if line in hard_breaks else self._wrap(runs, last, line))
            last = line
        return runs

    def code(self, lines: Sequence[TextLine]) -> list[Run]:
        """The runs of lines whose indents and blank lines matter."""
        left = min(line.x0 for line in lines)
        # A span's box may or may not hold the space at its end.
        fragments = (fragment for line in lines for fragment in line.fragments)
        longest = max(
            fragments, key=lambda fragment: len(fragment.text) * (1 if fragment.text == fragment.span.text else 0.2)
        )
        width = (longest.x1 - longest.x0) / len(longest.text) if len(longest.text) > 3 else 0
        width = width if width > 0.3 * longest.size else _PITCH * longest.size
        steps = [below.baseline - above.baseline for above, below in itertools.pairwise(lines)]
        spacing = min(max(min(steps, default=0), longest.size), 1.5 * longest.size)
        runs: list[Run] = []
        for line, step in zip(lines, [0, *steps], strict=True):
            space = "\n" * min(max(round(step / spacing), 1), _MOST_BLANK_LINES + 1) if runs else ""
            last = None
            for fragment in line.fragments:
                start = (
                    line.x0 - left if last is None else 0 if last.after or fragment.before else fragment.x0 - last.x1
                )
                blanks = " " * min(round(start / width), _MOST_SPACES)
                _add(runs, fragment, (blanks or separator(last, fragment)) if last else space + blanks)
                last = fragment
        return runs


def _continues_address(after: str) -> bool:
    first = after.split(" ", 1)[0]
    return not first[0].isupper() and any(mark in first[:-1] for mark in "/._=")
