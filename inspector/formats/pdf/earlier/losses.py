"""The text of earlier saves that the document no longer shows. It is a secret, and is never quoted."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from dataclasses import replace

import pymupdf

from inspector.formats.pdf.earlier.saves import EarlierSave, earlier_saves, page_xrefs
from inspector.formats.pdf.earlier.stored_words import StoredLine, WordComparison, letters_of, stored_lines
from inspector.model import Box, Code, DocumentWarning, Options, warn
from inspector.model.phrases import count
from inspector.model.reasons.pages import EarlierSaves
from inspector.page.content import EarlierText

_MOST_RECOGNISED = 5  # Pages. OCR takes a second or two for each.
_MOST_NAMED = 8  # Pages in the message.
_MARGIN = 0.1  # As a share of the page's height. A number there is the page's, and changes when pages come or go.
_LONGEST_PAGE_NUMBER = 3  # Digits. A longer number is a year or an amount.


def _pictures(page: pymupdf.Page) -> set[bytes]:
    """A digest of each picture that the page draws."""
    if not page.get_images():
        return set()
    return {picture["digest"] for picture in page.get_image_info(hashes=True)}


def _is_trivial(passage: StoredLine, page: Box) -> bool:
    """Whether it is only a page's number, or a single letter such as a list's marker."""
    (word, *more), margin = passage, _MARGIN * page.height
    outside = bool(word.box.area) and (word.box.y1 < margin or word.box.y0 > page.height - margin)
    is_page_number = outside and word.key.isdigit() and len(word.key) <= _LONGEST_PAGE_NUMBER
    return not more and (is_page_number or (len(word.key) == 1 and word.key.isalpha()))


class _LossSearch:
    def __init__(self, latest: pymupdf.Document, options: Options) -> None:
        self._latest, self._options = latest, options
        self._lines = functools.cache(functools.partial(stored_lines, latest))
        self._pictures = functools.cache(lambda index: _pictures(latest[index]))
        self.changed_pictures = 0

    @functools.cached_property
    def _indexes(self) -> dict[int, int]:
        return {xref: index for index, xref in enumerate(page_xrefs(self._latest))}

    def losses(self, save: EarlierSave) -> Iterator[tuple[int | None, str]]:
        """Each lost passage, with the index that its page has now, if it is still there."""
        xrefs = page_xrefs(save.document)
        now = {index: self._indexes.get(xrefs[index]) for index in save.touched}
        added = [self._indexes[xref] for xref in self._indexes.keys() - xrefs]
        # Text may have moved to any page that was touched or added.
        rewritten = sorted({*added, *(index for index in now.values() if index is not None)})
        comparison = WordComparison([line for index in rewritten for line in self._lines(index)])
        changed = {index: comparison.changed_lines(stored_lines(save.document, index)) for index in now}
        for index, later in now.items():
            # A page that was removed may have been a copy of another.
            lines = changed[index] if later is not None else [one for one in changed[index] if not self._has(one)]
            lost = comparison.lost_passages(lines)
            yield from ((later, text) for text in self._confirmed(save.document[index], later, lost, rewritten))

    @functools.cached_property
    def _all_lines(self) -> set[str]:
        return {letters_of(line) for index in range(self._latest.page_count) for line in self._lines(index)}

    def _has(self, line: StoredLine) -> bool:
        return letters_of(line) in self._all_lines

    def _confirmed(
        self, page: pymupdf.Page, later: int | None, lost: list[StoredLine], rewritten: list[int]
    ) -> Iterator[str]:
        """The lost passages that cannot be seen any more either, and the words of pictures that were replaced."""
        lost = [passage for passage in lost if not _is_trivial(passage, Box(*page.rect))]
        gone = _pictures(page)
        for other in sorted(rewritten, key=lambda other: other != later):
            if gone:
                gone -= self._pictures(other)
        if not lost and not gone:
            return
        from inspector.formats.pdf.earlier.pixels import PageChange

        change = functools.cache(lambda: PageChange(page, None if later is None else self._latest[later]))
        texts = []
        for passage in lost:
            box, text = Box.around(word.box for word in passage), " ".join(word.text for word in passage)
            if later is None or not change().still_shows(box, sum(map(str.isalnum, text))):
                texts.append(text)
        yield from texts
        if gone and change().found:
            self.changed_pictures += 1
            if self.changed_pictures <= _MOST_RECOGNISED:
                known = {word for text in texts for word in text.split()}
                words = [word for word in change().lost_words(self._options.languages) if word not in known]
                yield from [" ".join(words)] if words else []


def _warning(lost: set[tuple[int | None, str]]) -> DocumentWarning:
    numbers = sorted({index + 1 for index, _ in lost if index is not None})
    named = ", ".join(map(str, numbers[:_MOST_NAMED])) + (" and others" if len(numbers) > _MOST_NAMED else "")
    places = [f"page {named}" if len(numbers) == 1 else f"pages {named}"] if numbers else []
    places += ["a page that was removed"] if any(index is None for index, _ in lost) else []
    words = count(sum(len(text.split()) for _, text in lost), "word")
    message = f"{EarlierSaves.LOST_TEXT.sentence} {words} from {' and '.join(places)} can still be recovered."
    return replace(warn(Code.EARLIER_VERSION, message, reason=EarlierSaves.LOST_TEXT), pages=tuple(numbers))


def find_earlier_text(data: bytes, latest: pymupdf.Document, options: Options) -> EarlierText:
    """`latest` is the document that `data` holds."""
    search = _LossSearch(latest, options)
    lost = {loss for save in earlier_saves(data, options.password, latest) for loss in search.losses(save)}
    warnings = [_warning(lost)] if lost else []
    if search.changed_pictures > _MOST_RECOGNISED:
        warnings.append(warn(Code.NOT_VERIFIED, EarlierSaves.PICTURES.sentence, reason=EarlierSaves.PICTURES))
    return EarlierText(frozenset(text for _, text in lost), tuple(warnings))
