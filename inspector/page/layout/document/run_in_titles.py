"""Makes a heading of a subsection's number and bold title that run into its first paragraph."""

from __future__ import annotations

import re
from collections.abc import Collection

from inspector.model import Block, BlockKind, Layer
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.blocks.heading_score import HEADING_SCORE, FontStyle, HeadingCandidate
from inspector.page.layout.document.outline import split_off_title
from inspector.text.words import word_count

_TITLE = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.? +[^\W\d].{2,100}[.:?]")
_NUMBER = re.compile(r"[\d. ]+")
# One such paragraph may only start with a bold word.
_MIN_TITLES = 2


def _title_length(block: Block) -> int:
    """How many runs a paragraph's number and title take, or 0 if it has none."""
    runs = block.runs
    if block.kind is not BlockKind.PARAGRAPH or not runs or not runs[0].text[:1].isdigit():
        return 0
    cut = 1 if _NUMBER.fullmatch(runs[0].text) else 0
    while cut < len(runs) and runs[cut].layer is Layer.BODY and (style := runs[cut].style) and style.bold:
        cut += 1
    cut += cut < len(runs) and runs[cut].text.strip() in (".", ":")
    title, rest = ("".join([run.text for run in own]) for own in (runs[:cut], runs[cut:]))
    return cut if _TITLE.fullmatch(title) and word_count(rest) > 1 and "...." not in rest else 0


def split_run_in_titles(pages: Collection[list[Block]]) -> dict[str, HeadingCandidate]:
    """Changes the blocks in place, and returns a candidate for each new heading, by its id."""
    found = [(blocks, at, cut) for blocks in pages for at, one in enumerate(blocks) if (cut := _title_length(one))]
    candidates = {}
    for blocks, at, cut in reversed(found) if len(found) >= _MIN_TITLES else ():
        title, rest = split_off_title(blocks[at], cut, 1)
        blocks[at : at + 1] = title._replace(inferred=True, reason=LayoutReason.BOLD), rest
        size = max((run.style.size or 0 for run in title.runs if run.style), default=0)
        candidates[title.id] = HeadingCandidate(FontStyle(size, True, False, "", 0), HEADING_SCORE, 0, from_ocr=False)
    return candidates
