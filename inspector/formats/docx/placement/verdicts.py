"""Combines several estimated layouts into one verdict on each word, and corrects that with a real layout."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.checks.visibility import is_dark
from inspector.formats.docx.formatting.run_format import RunFormat
from inspector.formats.docx.placement.flow import EstimatedLayout
from inspector.formats.docx.placement.placed import LaidOutWord
from inspector.formats.docx.placement.rendered import COVERED, RenderedLayout
from inspector.formats.docx.placement.word_visibility import PaintIndex, WordSurroundings
from inspector.formats.ooxml.markup import Element, W
from inspector.model.colours import BLACK
from inspector.model.reasons import Reason
from inspector.model.reasons.visibility import Hidden, Redacted, Unverified


class TextStretch(NamedTuple):
    """Characters of an element's text that share a verdict."""

    end: int
    reason: Reason | None


class EstimatedVerdicts(NamedTuple):
    reasons: list[Reason | None]  # One for each word.
    pages: set[int]  # Those on which words are reported as covered.
    unsure: bool  # The layouts disagree on such a word, or do not know its place.


def _verdict(
    run_format: RunFormat, estimates: Sequence[WordSurroundings], unlikely: Sequence[WordSurroundings]
) -> Reason | None:
    """Why a word cannot be read, if it cannot.

    `estimates` has its surroundings in each likely layout, the best first. In an `unlikely` one, only a bar counts.
    """

    def reason_in(one: WordSurroundings) -> Reason | None:
        return run_format.reason_among(one.background, one.cover, one.off_page, one.clipped)

    for estimate in (*estimates, *unlikely):
        if estimate.barred and isinstance(barred := reason_in(estimate), Redacted):
            return barred
    reasons = list(map(reason_in, estimates))
    best, reason = estimates[0], reasons[0]
    if reason is None or (reason is run_format.unseen and reason is not Hidden.SAME_COLOUR):
        return reason
    agreed = sum(map(bool, reasons)) > len(reasons) / 2 if isinstance(reason, Redacted) else all(reasons)
    if agreed and best.settled and not (best.background_nearby and reason is Hidden.SAME_COLOUR):
        return reason
    doubt = Unverified.COVER if best.cover else Unverified.BACKGROUND
    return run_format.reason_among(
        best.background, best.cover, best.off_page and agreed, best.clipped and agreed, doubt
    )


def estimated_verdicts(
    layouts: Sequence[EstimatedLayout], indexes: Sequence[PaintIndex], likely: int
) -> EstimatedVerdicts:
    """The first `likely` layouts show the document as intended. The others have other fonts, or show deletions."""
    reasons, pages, unsure, nothing = [], set(), False, [WordSurroundings()] * len(layouts)
    for words in zip(*(layout.words for layout in layouts), strict=True):
        own = words[0].item.format
        estimates = [index.surroundings(word) for index, word in zip(indexes, words, strict=True)]
        reason = own.unseen if estimates == nothing else _verdict(own, estimates[:likely], estimates[likely:])
        if reason is not own.unseen and (isinstance(reason, Redacted) or reason is Unverified.COVER):
            pages.add(words[0].spot.page)
            unsure |= reason is Unverified.COVER or len(set(estimates)) > 1 or not estimates[0].settled
        reasons.append(reason)
    return EstimatedVerdicts(reasons, pages, unsure)


def with_rendered(
    words: Sequence[LaidOutWord], estimated: Sequence[Reason | None], rendered: RenderedLayout, trusted: bool
) -> Iterator[Reason | None]:
    """The real layout adds the words that it covers. If it is `trusted`, it also clears those that it does not."""
    for word, reason in zip(words, estimated, strict=True):
        item, own = word.item, word.item.format
        # The copy's words were recoloured, so only dark text on a bar can still be judged there.
        on_black = reason is Redacted.ON_BAR and is_dark(own.appearances[0].ink or BLACK)
        if trusted and item.element.tag == W + "t" and (reason in COVERED or on_black):
            reason = own.unseen
        found = rendered.reasons.get((item.element, item.start))
        is_graver = reason in (None, Unverified.COVER) or (
            isinstance(found, Redacted) and not isinstance(reason, Redacted)
        )
        yield found if found and is_graver else reason


def changed_stretches(
    words: Sequence[LaidOutWord], reasons: Sequence[Reason | None]
) -> dict[Element, list[TextStretch]]:
    """Each text whose verdict the shapes change, cut into stretches that share a verdict."""
    stretches: dict[Element, list[TextStretch]] = defaultdict(list)
    changed = set()
    for word, reason in zip(words, reasons, strict=True):
        item = word.item
        if reason is not item.format.unseen:
            changed.add(item.element)
        own = stretches[item.element]
        if own and own[-1].reason is reason:
            own.pop()
        elif own and not own[-1].reason:  # The space between two words stays with the visible one.
            own[-1] = TextStretch(item.start, None)
        own.append(TextStretch(item.end, reason))
    return {element: stretches[element] for element in changed}
