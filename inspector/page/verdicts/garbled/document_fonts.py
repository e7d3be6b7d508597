"""Each font is judged once for the whole document, from what its pages found out about it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from inspector.model import DisputedGlyph, Font
from inspector.model.reasons.pages import Unchecked
from inspector.page.content import FontAnswer, FontFacts, FontQuestion, FontUse, FontVerdict, PageContent
from inspector.page.glyphs.runs import font_name

# A font is doubted only if its text fails the language test on this many times as many pages as it passes it.
# Garbled text sometimes passes by chance, but not on one page in four.
_FAILURES_TO_PASSES = 3
_TEXT_LENGTH = 1600  # Characters of a font that go with a question: enough words for a dictionary.
_SAMPLED_PAGES = 2  # The pages with the most of a doubted font hold enough lines to judge it by.


def not_verified(script: str, cause: Unchecked) -> FontAnswer:
    message = f"Some {script} text could not be compared with the page. {cause.sentence}"
    return FontAnswer(FontVerdict.NOT_VERIFIED, cause, message)


def _uses(pages: Sequence[PageContent]) -> Iterator[tuple[int, FontUse]]:
    return ((content.page.number, use) for content in pages for use in content.fonts)


def _is_doubtful(uses: Sequence[FontUse]) -> bool:
    """A font that gives words on one page in four has a sound map, whatever codes it sets on the others."""
    from inspector.text.plausibility import looks_like_language

    passed = Counter(use.language for use in uses)
    if passed[True] or passed[False]:
        return passed[False] > _FAILURES_TO_PASSES * passed[True]
    # A font for headings has too few letters on any one page, so its pages are tested together.
    return len(uses) > 1 and looks_like_language(_text(uses)) is False


def _text(uses: Sequence[FontUse]) -> str:
    return " ".join([use.text for use in uses[:_TEXT_LENGTH]])[:_TEXT_LENGTH]


def _has_unknown_words(uses: Sequence[FontUse]) -> bool:
    from inspector.text.vocabulary import vocabulary

    words, known = vocabulary(_text(uses))
    return words > 0 and not known and not any(use.language for use in uses)


def _question(key: str, doubtful: Mapping[int, FontUse]) -> FontQuestion:
    richest = sorted(doubtful, key=lambda number: (-len(set(doubtful[number].text)), number))
    uses = [doubtful[number] for number in richest]
    ocr_layer = uses[0].facts is None
    return FontQuestion(key, tuple(sorted(doubtful)), _text(uses), tuple(richest[:_SAMPLED_PAGES]), ocr_layer)


def font_questions(pages: Sequence[PageContent]) -> list[FontQuestion]:
    """A question for each font that may be garbled."""
    objects: dict[tuple[str, FontFacts | None], dict[int, FontUse]] = defaultdict(dict)
    suspect_pages = set()
    for number, use in _uses(pages):
        if use.verdict is FontVerdict.OK:
            objects[use.key, use.facts][number] = use
        else:
            suspect_pages.add(number)
    doubted = {font for font, uses in objects.items() if _is_doubtful([*uses.values()])}
    suspect_pages.update(number for font in doubted for number in objects[font])
    doubtful: dict[str, dict[int, FontUse]] = defaultdict(dict)
    for (key, facts), uses in objects.items():
        # A heading is too short to raise doubt by itself, but is likely to be garbled if its page's text is.
        if (key, facts) in doubted or (not suspect_pages.isdisjoint(uses) and _has_unknown_words([*uses.values()])):
            doubtful[key] |= uses
    return [_question(key, uses) for key, uses in doubtful.items()]


def _merged(glyphs: Sequence[DisputedGlyph]) -> tuple[DisputedGlyph, ...]:
    """One for each pair of readings, with its places on all pages."""
    alike: dict[tuple[str, str, bool], list[DisputedGlyph]] = defaultdict(list)
    for glyph in glyphs:
        alike[glyph.shown, glyph.claim, glyph.mended].append(glyph)
    return tuple(
        replace(own[0], places=tuple(place for glyph in own for place in glyph.places))
        for _, own in sorted(alike.items())
    )


def font_table(pages: Sequence[PageContent]) -> list[Font]:
    """A row for each font name and verdict. The subsets of a font share a row."""
    rows: dict[tuple[str, FontVerdict], list[tuple[int, FontFacts]]] = defaultdict(list)
    glyphs: dict[tuple[str, FontVerdict], list[DisputedGlyph]] = defaultdict(list)
    for number, use in _uses(pages):
        if use.facts:
            rows[font_name(use.key), use.verdict].append((number, use.facts))
            glyphs[font_name(use.key), use.verdict] += use.glyphs
    return [
        Font(
            name,
            all(facts.embedded for _, facts in uses),
            all(facts.unicode_map for _, facts in uses),
            tuple(sorted({number for number, _ in uses})),
            verdict,
            _merged(glyphs[name, verdict]),
        )
        for (name, verdict), uses in sorted(rows.items())
    ]
