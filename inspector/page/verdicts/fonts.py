"""Each font is judged once for the whole document, from what its pages noted about it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from inspector.formats.pdf.reading.passages import FontFacts, font_name
from inspector.formats.protocols import PageContent, Question
from inspector.model import Font

NOTE = "fonts"  # The key of a page's `FontUse`s in its notes.
OK, NOT_VERIFIED, GARBLED = "ok", "not-verified", "garbled"
NO_RECOGNISER = "no recogniser for its script is installed"
_DOUBTS_TO_ONE = 3  # A few garbled words pass for language by chance, but not on one page in four.
_TEXT_LENGTH = 1600  # Characters of a font that go with a question: enough words for a dictionary.
_SAMPLED_PAGES = 2  # The pages with the most of a doubted font hold enough lines to judge it by.


class FontUse(NamedTuple):
    """A font on one page. A page's OCR layer counts as a font of its own."""

    key: str
    verdict: str
    facts: FontFacts | None  # None for an OCR layer.
    language: bool | None = None  # Whether its text on this page looks like language, if that can be told.
    text: str = ""  # The start of that text, unless it does.


class Doubt(NamedTuple):
    text: str
    pages: tuple[int, ...]  # To take lines from.
    transcript: bool


class Finding(NamedTuple):
    """The answer to a doubt, unless that was groundless."""

    verdict: str
    message: str


def not_verified(script: str, cause: str) -> Finding:
    return Finding(NOT_VERIFIED, f"Some {script} text could not be compared with the page: {cause}.")


def _uses(pages: Sequence[PageContent]) -> Iterator[tuple[int, FontUse]]:
    return ((content.page.number, use) for content in pages for use in content.notes.get(NOTE, ()))


def _is_doubtful(uses: Sequence[FontUse]) -> bool:
    """A font that gives words on one page in four has a sound map, whatever codes it sets on the others."""
    from inspector.text.plausibility import looks_like_language

    looks = Counter(use.language for use in uses)
    if looks[True] or looks[False]:
        return looks[False] > _DOUBTS_TO_ONE * looks[True]
    # Headings give too few letters on any one page.
    return len(uses) > 1 and looks_like_language(_text(uses)) is False


def _text(uses: Sequence[FontUse]) -> str:
    return " ".join([use.text for use in uses[:_TEXT_LENGTH]])[:_TEXT_LENGTH]


def _has_unknown_words(uses: Sequence[FontUse]) -> bool:
    from inspector.text.vocabulary import vocabulary

    words, known = vocabulary(_text(uses))
    return words > 0 and not known and not any(use.language for use in uses)


def _question(key: str, doubtful: Mapping[int, FontUse]) -> Question:
    richest = sorted(doubtful, key=lambda number: (-len(set(doubtful[number].text)), number))
    uses = [doubtful[number] for number in richest]
    doubt = Doubt(_text(uses), tuple(richest[:_SAMPLED_PAGES]), transcript=uses[0].facts is None)
    return Question(key, tuple(sorted(doubtful)), doubt)


def questions(pages: Sequence[PageContent]) -> list[Question]:
    objects: dict[tuple[str, FontFacts | None], dict[int, FontUse]] = defaultdict(dict)
    spoilt = set()
    for number, use in _uses(pages):
        if use.verdict == OK:
            objects[use.key, use.facts][number] = use
        else:
            spoilt.add(number)
    doubted = {font for font, uses in objects.items() if _is_doubtful([*uses.values()])}
    spoilt.update(number for font in doubted for number in objects[font])
    doubtful: dict[str, dict[int, FontUse]] = defaultdict(dict)
    for font, uses in objects.items():
        # What garbles a page's text garbles its heading too, which is too short to raise doubt by itself.
        if font in doubted or (not spoilt.isdisjoint(uses) and _has_unknown_words([*uses.values()])):
            doubtful[font[0]] |= uses
    return [_question(key, uses) for key, uses in doubtful.items()]


def fonts(pages: Sequence[PageContent]) -> list[Font]:
    """A row for each name and verdict, which its subsets share."""
    rows: dict[tuple[str, str], list[tuple[int, FontFacts]]] = defaultdict(list)
    for number, use in _uses(pages):
        if use.facts:
            rows[font_name(use.key), use.verdict].append((number, use.facts))
    return [
        Font(
            name,
            all(facts.embedded for _, facts in uses),
            all(facts.unicode_map for _, facts in uses),
            tuple(sorted({number for number, _ in uses})),
            verdict,
        )
        for (name, verdict), uses in sorted(rows.items())
    ]
