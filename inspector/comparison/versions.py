"""The insertions and deletions between two versions of a document.

Here order, letter case and punctuation count, since an author changed them. Only what depends on the file's format is
left out: line ends, hyphens, bullets, the bars of tables and the shapes of quotation marks.
"""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from inspector.checks.masking import redacted_passages
from inspector.checks.secrets import Secrets
from inspector.comparison.masking import MASK
from inspector.comparison.results import Cause, Comparison, Difference, DifferenceKind, PartComparison
from inspector.export.provenance import ProvenanceIndex, TextSpan
from inspector.model import DOCUMENT, ExtractedDocument, Layer, Part
from inspector.model.blocks import REDACTION_MARK
from inspector.model.phrases import quote
from inspector.text.scripts import UNSPACED_LETTERS

_LETTER = rf"[^\W{UNSPACED_LETTERS}]"
_TOKEN = re.compile(
    rf"{re.escape(REDACTION_MARK)}|{_LETTER}+(?:(?:(?<=\d)[.,](?=\d)|(?<!\d)[-‐‑]\n?(?!\d)|['’]){_LETTER}+)*|[^\s|•◦▪]"
)
_HYPHEN = re.compile(r"(?<=\w)-\n?")
_PLAIN_MARKS = str.maketrans("‘’‚“”„‐‑‒–—−", "'''\"\"\"------")
# Up to this many equal words between two longer changes are equal by chance, and are shown as part of one change.
_CHANCE_WORDS = 2
# The edit distance that is tried first. Versions differ little, and the time grows with this distance.
_EXPECTED_EDITS = 64


class _VersionChange(NamedTuple):
    """Our words, and those that the other version has in their place."""

    ours: range
    theirs: range

    @property
    def size(self) -> int:
        return max(len(self.ours), len(self.theirs))


def _key(word: str) -> str:
    return _HYPHEN.sub("", unicodedata.normalize("NFC", word).translate(_PLAIN_MARKS))


class _Version:
    def __init__(self, document: ExtractedDocument) -> None:
        self.document, self.provenance = document, ProvenanceIndex(document)
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.words: list[str] = []
        for placed in self.provenance.blocks:
            marker = placed.block.marker or ""
            is_bullet = marker.strip() in ("-", "*", "+", "–", "o") and document.text.startswith(marker, placed.start)
            for token in _TOKEN.finditer(document.text, placed.start + len(marker) * is_bullet, placed.end):
                self.starts.append(token.start())
                self.ends.append(token.end())
                self.words.append(token[0])
        passages = () if Layer.REDACTED in document.include else redacted_passages(document.blocks)
        self.secrets = Secrets(passages, lambda: document.text) if passages else None

    def span(self, words: range) -> TextSpan:
        """An empty range stands after the word before it."""
        if words:
            return TextSpan(self.starts[words[0]], self.ends[words[-1]])
        at = self.ends[words.start - 1] if words.start else 0
        return TextSpan(at, at)

    def has_mark(self, words: range) -> bool:
        return REDACTION_MARK in self.words[words.start : words.stop]

    def shown(self, words: range, other: _Version, opposite: range) -> str:
        """The text of changed words, without what the other version has redacted."""
        start, end = self.span(words)
        text = self.document.text[start:end]
        if other.has_mark(opposite):
            return re.sub(r".", MASK, text)
        characters = list(text)
        for first, stop in other.secrets.find(text) if other.secrets else ():
            characters[first:stop] = MASK * (stop - first)
        return "".join(characters)


def _changes(ours: _Version, theirs: _Version) -> list[_VersionChange]:
    from rapidfuzz.distance import Levenshtein

    numbers: dict[str, int] = {}
    number_of = {word: numbers.setdefault(_key(word), len(numbers)) for word in {*ours.words, *theirs.words}}
    left, right = (list(map(number_of.__getitem__, side.words)) for side in (ours, theirs))
    changes: list[_VersionChange] = []
    for step in Levenshtein.opcodes(left, right, score_hint=_EXPECTED_EDITS):
        if step.tag == "equal":
            continue
        change = _VersionChange(range(step.src_start, step.src_end), range(step.dest_start, step.dest_end))
        if changes and _belong_together(changes[-1], change, ours, theirs):
            last = changes.pop()
            change = _VersionChange(
                range(last.ours.start, change.ours.stop), range(last.theirs.start, change.theirs.stop)
            )
        changes.append(change)

    def letters(side: _Version, words: range) -> str:
        return "".join(map(_key, side.words[words.start : words.stop]))

    # Words that are only spaced differently have not changed, but digits have.
    return [
        _after_punctuation(one, ours, theirs, stop)
        for one, stop in zip(changes, [*(later.ours.start for later in changes[1:]), len(left)], strict=False)
        if (own := letters(ours, one.ours)) != letters(theirs, one.theirs) or not own.replace("-", "").isalpha()
    ]


def _after_punctuation(change: _VersionChange, ours: _Version, theirs: _Version, stop: int) -> _VersionChange:
    """Of the equal changes `. No refunds` and `No refunds.`, the second. It ends before our word `stop`."""
    while not (change.ours and change.theirs) and change.ours.stop < stop:
        first = ours.words[change.ours.start]
        if first[-1].isalnum() or first != theirs.words[change.theirs.start]:
            break
        change = _VersionChange(*(range(words.start + 1, words.stop + 1) for words in change))
    return change


def _belong_together(first: _VersionChange, second: _VersionChange, ours: _Version, theirs: _Version) -> bool:
    """Words that only one side has stay with a redaction's mark nearby, since they may be more of what it hides."""

    def has_mark(change: _VersionChange) -> bool:
        return ours.has_mark(change.ours) or theirs.has_mark(change.theirs)

    gap = second.ours.start - first.ours.stop
    return gap <= _CHANCE_WORDS and (
        gap < min(first.size, second.size)
        or any(has_mark(one) and not (near.ours and near.theirs) for one, near in ((first, second), (second, first)))
    )


class _VersionDiff:
    def __init__(self, ours: _Version, theirs: _Version) -> None:
        self._ours, self._theirs, self._changes = ours, theirs, _changes(ours, theirs)
        self._parts = ours.document.parts or ours.document.all_parts[:1] or (Part(DOCUMENT, ""),)
        firsts = {placed.part.reference: placed.start for placed in reversed(ours.provenance.blocks)}
        self._part_starts = [firsts.get(part.reference, 0) for part in self._parts]
        self._shown = [theirs.shown(one.theirs, ours, one.ours) for one in self._changes]

    def _part_at(self, offset: int) -> int:
        return max(bisect_right(self._part_starts, offset) - 1, 0)

    def _difference(self, span: TextSpan, other: TextSpan, text: str) -> Difference:
        deleted, provenance = span.start < span.end, self._ours.provenance
        near = TextSpan(span.start if deleted else max(span.start - 1, 0), max(span.end, 1))
        return Difference(
            kind=DifferenceKind.DELETED if deleted else DifferenceKind.INSERTED,
            reference=self._parts[self._part_at(span.start)].reference,
            block=next((placed.block.id for placed in provenance.within(*near)), None),
            message=f"{'Deletes' if deleted else 'Inserts'} {quote(text)}",
            ours=text if deleted else "",
            theirs="" if deleted else text,
            start=span.start,
            end=span.end,
            other_start=other.start,
            other_end=other.end,
            boxes=provenance.boxes(*near),
            cause=Cause.DELETIONS if deleted else Cause.INSERTIONS,
        )

    def _differences(self) -> Iterator[Difference]:
        for change, inserted in zip(self._changes, self._shown, strict=True):
            span, other = self._ours.span(change.ours), self._theirs.span(change.theirs)
            deleted = self._ours.shown(change.ours, self._theirs, change.theirs)
            for number in range(self._part_at(span.start), self._part_at(span.end) + 1) if deleted else ():
                first = self._part_starts[number]
                own = TextSpan(max(span.start, first), min(span.end, first + len(self._parts[number].text)))
                if text := deleted[own.start - span.start : own.end - span.start]:
                    yield self._difference(own, TextSpan(other.start, other.start), text)
            if inserted:
                yield self._difference(TextSpan(span.end, span.end), other, inserted)

    def _other_text(self) -> str:
        text, pieces, done = self._theirs.document.text, [], 0
        for change, shown in zip(self._changes, self._shown, strict=True):
            start, end = self._theirs.span(change.theirs)
            pieces += [text[done:start], shown]
            done = end
        return "".join([*pieces, text[done:]])

    def _other_start(self, offset: int) -> int:
        """Where the other version has the word at this offset of ours, or the change that holds it."""
        word = bisect_left(self._ours.starts, offset)
        if before := bisect_right(self._changes, word, key=lambda change: change.ours.start):
            last = self._changes[before - 1]
            word = last.theirs.start if word in last.ours else last.theirs.stop + word - last.ours.stop
        return self._theirs.starts[word] if word < len(self._theirs.starts) else len(self._theirs.document.text)

    def comparison(self) -> Comparison:
        by_part: dict[str, list[Difference]] = {part.reference: [] for part in self._parts}
        differences = list(self._differences())
        for difference in differences:
            by_part[difference.reference].append(difference)
        text = self._other_text()
        edges = pairwise(accumulate([0, *map(self._other_start, self._part_starts[1:]), len(text)], max))
        parts = {}
        for part, start, (first, stop) in zip(self._parts, self._part_starts, edges, strict=True):
            own = by_part[part.reference]
            agreement = _agreement(len(part.text), own)
            parts[part.reference] = PartComparison(agreement, start, start + len(part.text), first, stop, own)
        agreement = _agreement(len(self._ours.document.text), differences)
        return Comparison(self._theirs.document.metadata.original_name, text, parts, agreement, of_versions=True)


def _agreement(size: int, differences: list[Difference]) -> float:
    deleted, inserted = sum(len(one.ours) for one in differences), sum(len(one.theirs) for one in differences)
    return 1 - (deleted + inserted) / (2 * size - deleted + inserted) if differences else 1.0


def compare_versions(document: ExtractedDocument, other: ExtractedDocument) -> Comparison:
    """What the other version deletes and inserts. Words that either version redacts are masked in the differences."""
    return _VersionDiff(_Version(document), _Version(other)).comparison()
