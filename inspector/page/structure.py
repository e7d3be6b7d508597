"""Turns a judged page into blocks, with the help that layout analysis needs from the file and the word lists."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence

from inspector.model import Block, Box, Layer
from inspector.page.evidence import PageEvidence
from inspector.page.judged_page import JudgedPage
from inspector.page.layout.page_summary import PageLayoutSummary
from inspector.text.hyphenation import HYPHENS, Lexicon
from inspector.text.language import guess_language
from inspector.text.word_lists import rarities
from inspector.text.words import WORD

# The table model's time and memory grow faster than a page does. Past these limits, the rules decide alone.
_MOST_SPANS, _MOST_SHAPES, _LARGEST_AREA = 1500, 5000, 4e6
_MOST_UNSEEN = 40  # Characters. A hidden page number or printer's mark is too little to mislead the model.
_LANGUAGE_SAMPLE = 200  # Words: enough to tell a page's language.
_ENGLISH = "en"  # The only language whose compounds the rules of hyphenation know.


def _lexicon(page: JudgedPage) -> Lexicon | None:
    """The words that tell a compound from a broken word. Only an English page with a trailing hyphen needs them."""
    texts = [span.text for span in page.spans if span.layer is Layer.BODY]
    hyphens = tuple(HYPHENS)
    if not any(text.rstrip().endswith(hyphens) for text in texts):
        return None
    found = (word for text in texts for word in WORD.findall(text.casefold()))
    words = list(itertools.islice(found, _LANGUAGE_SAMPLE))
    return (lambda word: word in rarities(_ENGLISH)) if words and guess_language(words) == _ENGLISH else None


def _detect_tables(page: JudgedPage, evidence: PageEvidence) -> Sequence[Box]:
    """The model reads the file itself. It would miss recognised text, and would see text that a reader does not."""
    unseen = sum(len(span.text) for span in page.spans if span.layer in (Layer.HIDDEN, Layer.REDACTED))
    suitable = (
        len(page.spans) <= _MOST_SPANS
        and page.width * page.height <= _LARGEST_AREA
        and unseen <= _MOST_UNSEEN
        and all(span.confidence is None for span in page.spans)
        and len(page.shapes()) <= _MOST_SHAPES
    )
    return evidence.detect_tables() if suitable else []


def laid_out_blocks(page: JudgedPage, evidence: PageEvidence) -> tuple[list[Block], PageLayoutSummary]:
    """The page's blocks in reading order, and what the last pass needs to know of this page."""
    # `inspector check` needs no layout, and should not spend time on importing it.
    from inspector.page.layout.analysis import lay_out

    return lay_out(
        page,
        functools.partial(_detect_tables, page, evidence),
        _lexicon(page),
        () if page.skew else evidence.structure_tags(),
    )
