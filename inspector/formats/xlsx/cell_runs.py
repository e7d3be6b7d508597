"""From the facts about a cell's or a shape's text to its runs. The visibility policy decides their layers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from inspector.checks.visibility import VISIBLE, Appearance, Visibility, judge
from inspector.formats.xlsx.drawing.covers import SheetCover, SheetTextFrame, covered_words
from inspector.formats.xlsx.styles import CellFont
from inspector.model import Layer, Run, Style
from inspector.model.reasons.revisions import Revision


class TextPiece(NamedTuple):
    """A stretch of text that is drawn alike."""

    text: str
    font: CellFont
    facts: Appearance


@lru_cache(maxsize=4096)
def visibility_of(font: CellFont, facts: Appearance) -> Visibility:
    seen = judge(facts)
    return Visibility(Layer.DELETED, Revision.STRUCK_OUT) if font.struck and seen == VISIBLE else seen


@lru_cache(maxsize=4096)
def run_template(font: CellFont, seen: Visibility, link: str | None = None) -> Run:
    """A run without its text. Cells that look alike share one."""
    style = Style(font.name, font.size, font.ink, font.bold, font.italic)
    return Run("", seen.layer, style=style, reason=seen.reason, link=link)


def covered_pieces(pieces: Sequence[TextPiece], frame: SheetTextFrame, covers: Sequence[SheetCover]) -> list[TextPiece]:
    """The pieces, cut at the ends of the words that are covered."""
    text = "".join([piece.text for piece in pieces])
    words = covered_words(text, frame, covers)
    # The space between two covered words is covered too.
    words[:-1] = [
        word._replace(stop=after.start) if text[word.stop : after.start].isspace() else word
        for word, after in pairwise(words)
    ]
    ends = list(accumulate(len(piece.text) for piece in pieces))
    cut = []
    for start, stop in pairwise(sorted({0, *ends, *(word.start for word in words), *(word.stop for word in words)})):
        piece = next(piece for piece, end in zip(pieces, ends, strict=True) if start < end)
        cover = next((word.patch for word in words if word.start <= start < word.stop), None)
        cut.append(TextPiece(text[start:stop], piece.font, piece.facts._replace(cover=cover)))
    return cut


def merged_runs(pieces: Sequence[TextPiece], link: str | None = None) -> Iterator[tuple[str, Run]]:
    """The text and the template of each run."""
    runs = ((one.text, run_template(one.font, visibility_of(one.font, one.facts), link)) for one in pieces if one.text)
    for template, alike in groupby(runs, lambda run: run[1]):
        yield "".join([text for text, _ in alike]), template
