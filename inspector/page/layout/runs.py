"""From lines to runs: the spaces between them, broken words, and the order of mixed scripts."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Sequence, Set
from typing import NamedTuple

from inspector.model import Layer, Run
from inspector.page.judged_page import Span
from inspector.page.layout.frame import runs_leftwards
from inspector.page.layout.lines import Line, Piece, separator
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


def _logical(line: Line, mirrored: bool) -> list[Piece]:
    """A line's pieces as they are read: each stretch in the other direction than the page's is reversed."""
    if len(line.pieces) == 1 or not (mirrored or RIGHT_TO_LEFT.search(line.text)):
        return line.pieces
    leftwards = runs_leftwards(line.text) or (mirrored and bool(RIGHT_TO_LEFT.search(line.text)))
    pieces = line.pieces if leftwards == mirrored else line.pieces[::-1]
    ordered: list[Piece] = []
    foreign: list[Piece] = []
    neutral: list[Piece] = []
    for piece in pieces:
        if not LETTER.search(piece.text):
            (neutral if foreign else ordered).append(piece)
        elif runs_leftwards(piece.text) == leftwards:
            ordered += [*reversed(foreign), *neutral, piece]
            foreign, neutral = [], []
        else:
            foreign, neutral = [*foreign, *neutral, piece], []
    return [*ordered, *reversed(foreign), *neutral]


def _add(runs: list[Run], piece: Piece, space: str) -> None:
    """Add a piece and the concealed spans beside it. A visible run holds its own space, as the others may go."""
    if piece.before:
        _add_concealed(runs, piece.before, " " if runs else "")
        space = space or " " * bool(runs[-1].text[-1:] != " " and len(runs) == len(piece.before))
        if not any(run.layer is piece.span.layer for run in runs[-len(piece.before) - 1 :]):
            runs[-1], space = runs[-1]._replace(text=runs[-1].text.rstrip() + " "), space.strip(" ")
    run = piece.span.run(space + piece.text)
    if ". . . ." in piece.text:
        run = run._replace(text=_SPACED_DOTS.sub(lambda dots: dots[0].replace(" ", ""), run.text), original=run.text)
    if not piece.text.isascii() and _LOOSE_ACCENT.search(run.text) and _TEX_FONT.match(piece.style.font or ""):
        run = run._replace(text=_LOOSE_ACCENT.sub(_accented, run.text), original=run.raw)
    if piece.text.startswith(_CIRCLE) and runs and (sign := _CIRCLED.get(runs[-1].text[-1:])):
        runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1], original=runs[-1].raw)
        run = run._replace(text=sign + piece.text[1:], original=run.raw)
    runs.append(run)
    if piece.after:
        _add_concealed(runs, piece.after, " ")


def _add_concealed(runs: list[Run], spans: Sequence[Span], space: str) -> None:
    last = None
    for span in spans:
        touching = last and last.text[-1:] != " " and span.text[:1] != " " and abs(span.box.x0 - last.box.x1) < 1
        runs.append(span.run(("" if touching else space) + span.text.strip()))
        last, space = span, " "


def in_layer(runs: Sequence[Run], layer: Layer, reason: str | None = None) -> list[Run]:
    """The runs, with those of the body in another layer. Concealed ones keep theirs."""
    return [run._replace(layer=layer, reason=reason or run.reason) if run.layer is Layer.BODY else run for run in runs]


class Writer(NamedTuple):
    mirrored: bool
    lexicon: hyphenation.Lexicon | None

    def _line(self, runs: list[Run], line: Line, space: str) -> None:
        last = None
        for piece in _logical(line, self.mirrored):
            _add(runs, piece, separator(last, piece) if last else space)
            last = piece

    def _wrap(self, runs: list[Run], last: Line, line: Line) -> str:
        """What joins a line to the one before. A hyphen that breaks a word is taken off the last run."""
        before, after = last.text, line.text
        if last.pieces[-1].after or line.pieces[0].before:
            return " "
        if before[-1] in hyphenation.HYPHENS and not hyphenation.is_suspended(before, after):
            is_code = last.pieces[-1].style.monospace and not last.main.style.monospace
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

    def prose(self, lines: Sequence[Line], hard: Set[Line] = frozenset()) -> list[Run]:
        """The runs of lines that flow into each other, except that those in `hard` start a new line."""
        runs: list[Run] = []
        last = None
        for line in lines:
            self._line(runs, line, "" if not last else "\n" if line in hard else self._wrap(runs, last, line))
            last = line
        return runs

    def code(self, lines: Sequence[Line]) -> list[Run]:
        """The runs of lines whose indents and blank lines matter."""
        left = min(line.x0 for line in lines)
        # A span's box may or may not hold the space at its end.
        pieces = (piece for line in lines for piece in line.pieces)
        longest = max(pieces, key=lambda piece: len(piece.text) * (1 if piece.text == piece.span.text else 0.2))
        width = (longest.x1 - longest.x0) / len(longest.text) if len(longest.text) > 3 else 0
        width = width if width > 0.3 * longest.size else _PITCH * longest.size
        steps = [below.base - above.base for above, below in itertools.pairwise(lines)]
        leading = min(max(min(steps, default=0), longest.size), 1.5 * longest.size)
        runs: list[Run] = []
        for line, step in zip(lines, [0, *steps], strict=True):
            space = "\n" * min(max(round(step / leading), 1), _MOST_BLANK_LINES + 1) if runs else ""
            last = None
            for piece in line.pieces:
                start = line.x0 - left if last is None else 0 if last.after or piece.before else piece.x0 - last.x1
                blanks = " " * min(round(start / width), _MOST_SPACES)
                _add(runs, piece, (blanks or separator(last, piece)) if last else space + blanks)
                last = piece
        return runs


def _continues_address(after: str) -> bool:
    first = after.split(" ", 1)[0]
    return not first[0].isupper() and any(mark in first[:-1] for mark in "/._=")
