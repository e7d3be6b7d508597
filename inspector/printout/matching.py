"""Finding a document's blocks among the printed words. Only letters and digits are compared."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby
from typing import NamedTuple

from inspector.checks.masking import redacted_passages
from inspector.checks.secrets import Secrets
from inspector.model import BlockKind, Box, ExtractedDocument, Layer, Run
from inspector.model.references import PartKind
from inspector.printout.pages import PrintedText
from inspector.text.words import letters_and_digits

# A text is looked for by this many of its first or last letters, and then by fewer, as a field or a note's mark may
# be printed differently.
_ANCHORS = 40, 12
_UNIQUE = 20  # So many letters seldom repeat by chance, so they are looked for anywhere.
_NEAR = 600  # Letters. Anything shorter must follow this soon: at most a footer, notes and a header lie between.
_INTERRUPTION = 4000  # Letters: a page of other text can interrupt a paragraph.
# What is printed away from its place in the text, or not at all, says nothing about where the next block lies.
_ASIDE = Layer.FURNITURE, Layer.HIDDEN
_OUT_OF_SEQUENCE = BlockKind.FOOTNOTE, BlockKind.COMMENT


class PrintoutWord(NamedTuple):
    page: int
    box: Box
    text: str


def _letters(runs: Iterable[Run]) -> str:
    return letters_and_digits("".join([run.text for run in runs]))


class PrintedLetters:
    """All printed words as one string of letters. A `range` is a stretch of it."""

    def __init__(self, words: Sequence[PrintoutWord]) -> None:
        folded = [letters_and_digits(word.text) for word in words]
        self._words, self._letters = words, "".join(folded)
        self._starts = list(accumulate(map(len, folded), initial=0))
        self.whole = range(len(self._letters))

    def of_page(self, number: int) -> range:
        first, stop = (bisect_left(self._words, page, key=lambda word: word.page) for page in (number, number + 1))
        return range(self._starts[first], self._starts[stop])

    def words(self, stretch: range) -> Sequence[PrintoutWord]:
        return self._words[bisect_right(self._starts, stretch.start) - 1 : bisect_left(self._starts, stretch.stop)]

    def find(self, letters: str, position: int, within: range, anywhere: bool = False) -> range | None:
        """The stretch that holds these letters, perhaps with others between them; if possible soon after `position`."""
        heads = [letters[:length] for length in _ANCHORS if letters]
        distinct = [head for head in heads if anywhere or len(head) >= _UNIQUE]
        starts = chain(
            (position for head in heads if self._letters.startswith(head, position, within.stop)),
            (self._letters.find(head, position, min(position + _NEAR + len(head), within.stop)) for head in heads),
            (self._letters.find(head, position, within.stop) for head in distinct),
            (self._letters.rfind(head, within.start, position + len(head)) for head in distinct),
        )
        start = next((start for start in starts if start >= 0), None)
        return None if start is None else range(start, min(self._end(letters, start), within.stop))

    def _end(self, letters: str, start: int) -> int:
        ends = []
        for tail in (letters[-length:] for length in _ANCHORS):
            expected = start + len(letters) - len(tail)
            if (at := self._letters.find(tail, expected, expected + len(tail) + _INTERRUPTION)) >= 0:
                ends.append(at + len(tail))
        return min(ends, default=start + len(letters))

    def redacted(self, runs: Sequence[Run], stretch: range) -> Iterator[PrintoutWord]:
        """The words of a text's redacted runs. Each word is looked for after the one before it."""
        position = stretch.start
        for run in runs:
            for word in filter(None, map(letters_and_digits, run.text.split())):
                if (at := self._letters.find(word, position, stretch.stop)) >= 0:
                    position = at + len(word)
                    if run.layer is Layer.REDACTED:
                        yield from self.words(range(at, position))


class MatchedText(NamedTuple):
    texts: list[PrintedText]
    redacted: list[PrintoutWord]


def slide_pages(document: ExtractedDocument, page_count: int) -> dict[int, int]:
    """The page of each slide, by the position of its part."""
    references = ((at, part.reference) for at, part in enumerate(document.all_parts))
    slides = ((at, one.number) for at, one in references if one.kind is PartKind.SLIDE and not one.attachments)
    return {at: number for at, number in slides if number and number <= page_count}


def match(document: ExtractedDocument, words: Sequence[PrintoutWord], page_count: int) -> MatchedText:
    printed, slides = PrintedLetters(words), slide_pages(document, page_count)
    found, position = MatchedText([], list(_repeats_of_secrets(document, words))), 0
    for at, part in enumerate(document.all_parts):
        within = printed.of_page(slides[at]) if at in slides else printed.whole
        position = max(position, within.start) if position in within else within.start
        for index, block in enumerate(() if part.reference.attachments else part.blocks):
            for cell, own in enumerate(map(block.runs_of, block.cells) if block.cells else [block.runs]):
                # Most hidden text is not printed. A hidden slide is, and so is text in the colour of the paper.
                runs = [run for run in own if run.layer is not Layer.HIDDEN] or list(own)
                secret = any(run.layer is Layer.REDACTED for run in runs)
                stretch = printed.find(_letters(runs), position, within, anywhere=secret or at in slides)
                if stretch is None:
                    found.redacted.extend(_anywhere(runs, printed, within) if secret else ())
                    continue
                for page, group in groupby(printed.words(stretch), lambda word: word.page):
                    found.texts.append(PrintedText(at, index, cell, page, Box.around(word.box for word in group)))
                if secret:
                    found.redacted.extend(printed.redacted(runs, stretch))
                if block.kind not in _OUT_OF_SEQUENCE and any(run.layer not in _ASIDE for run in runs):
                    position = stretch.stop
    return found


def _anywhere(runs: Sequence[Run], printed: PrintedLetters, within: range) -> Iterator[PrintoutWord]:
    """The redacted words of a text whose start was not found."""
    for is_redacted, group in groupby(runs, lambda run: run.layer is Layer.REDACTED):
        if is_redacted and (stretch := printed.find(_letters(group), within.start, within, anywhere=True)):
            yield from printed.words(stretch)


def _repeats_of_secrets(document: ExtractedDocument, words: Sequence[PrintoutWord]) -> Iterator[PrintoutWord]:
    """A redacted header is printed on every page, and a field can print redacted words again."""
    if not (passages := redacted_passages(list(document.blocks))):
        return
    secrets = Secrets(passages, lambda: document.text)
    for _, group in groupby(words, lambda word: word.page):
        own = list(group)
        starts = list(accumulate((len(word.text) + 1 for word in own), initial=0))
        for start, stop in secrets.find(" ".join([word.text for word in own])):
            yield from own[bisect_right(starts, start) - 1 : bisect_left(starts, stop)]
