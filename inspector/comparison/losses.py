"""Our words that the other text lacks: whether they are lost, garbled, or there in another form."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from inspector.comparison.document_text import DocumentText
from inspector.comparison.mismatches import UNKNOWN_CHARACTER, Mismatch
from inspector.comparison.pairing.alignment import Alignment
from inspector.comparison.pairing.matching import FRAGMENT_LETTERS, PHRASE_LETTERS
from inspector.comparison.pairing.paired_text import UNPAIRED
from inspector.comparison.results import DifferenceKind
from inspector.comparison.unmatched import UnmatchedText
from inspector.export.provenance import TextSpan
from inspector.model import BlockKind
from inspector.model.ranges import consecutive_ranges

# Inside a lost passage, this many words may find a partner by chance without splitting the loss in two.
_CHANCE_WORDS = 2
# One loss can span a footer and a header, which together have at most about this many words.
_FURNITURE_WORDS = 40
# Garbled text is about as long as the text it stands for. Below this share of that length, it is a loss.
_GARBLED_SHARE = 0.3
# Fragments count as our words only if at most this share of their letters is not ours.
_FOREIGN_SHARE = 1 / 3
# Checking the first few words of a passage is enough to tell that it is written backwards.
_BACKWARDS_SAMPLE = 20
# Two readings of the same printed words are at least this similar, in percent.
_SIMILAR_READING = 50
# An index that was read apart from its letter stands within this many words of it.
_INDEX_REACH = 12


class LossFinder:
    def __init__(self, ours: DocumentText, alignment: Alignment, unmatched: Sequence[UnmatchedText]) -> None:
        self._ours, self._alignment, self._theirs = ours, alignment, alignment.theirs.words
        self._unmatched = {passage.words.start: passage for passage in unmatched}
        self._start_by_stop = {passage.words.stop: passage.words.start for passage in unmatched}

    def unexplained(self) -> list[UnmatchedText]:
        """After `losses`: the unmatched passages of the other text that stand in place of no lost words."""
        return list(self._unmatched.values())

    def _missing(self) -> list[range]:
        """The ranges of our words that the other text lacks."""
        unpaired = self._alignment.ours.unpaired(segment.words for segment in self._ours.segments if segment.required)
        found: list[range] = []
        for words in consecutive_ranges(word for word in unpaired if word not in self._ours.optional_words):
            joined = found and self._one_loss(found[-1], words)
            found.append(range(found.pop().start, words.stop) if joined else words)
        return found

    def _one_loss(self, before: range, after: range) -> bool:
        between, partners = range(before.stop, after.start), self._alignment.ours.partners
        allowed = min(_CHANCE_WORDS, max(len(before), len(after)) - 1)
        return len(between) <= _FURNITURE_WORDS and sum(partners[word] != UNPAIRED for word in between) <= allowed

    def _surroundings(self, words: range) -> tuple[int, int]:
        """The start and stop of the gap in the other text between the partners of these words' neighbours."""
        partners, shown = self._alignment.ours.partners, self._ours.words.between(0, len(self._ours.document.text))
        before = next((partners[word] for word in range(words.start - 1, -1, -1) if partners[word] != UNPAIRED), -1)
        after = next(
            (partners[word] for word in range(words.stop, shown.stop) if partners[word] != UNPAIRED), len(self._theirs)
        )
        return before + 1, after

    def _replacement(self, words: range) -> tuple[DifferenceKind, TextSpan]:
        """What the other text has in place of words that it lacks."""
        theirs, size = self._theirs, self._ours.words.size(words)
        start, stop = self._surroundings(words)
        paired = self._alignment.theirs
        if start < stop and stop - start <= len(words) * PHRASE_LETTERS and not any(paired.in_phrase[start:stop]):
            inside = [self._unmatched[word] for word in range(start, stop) if word in self._unmatched]
            stand_ins = [
                one for one in inside if not one.markup and (not one.ignorable or one.words == range(start, stop))
            ]
        else:
            near = (self._unmatched.get(first) for first in (start, self._start_by_stop.get(stop, UNPAIRED)))
            stand_ins = [one for one in near if one and not one.ignorable][:1]
        if stand_ins and sum(theirs.size(one.words) for one in stand_ins) >= size * _GARBLED_SHARE:
            for one in stand_ins:
                del self._unmatched[one.words.start]
            letters = "".join(theirs.letters(one.words) for one in stand_ins)
            return self._kind_of_change(words, letters), theirs.span(
                range(stand_ins[0].words.start, stand_ins[-1].words.stop)
            )
        at = theirs.ends[start - 1] if start else 0
        end = theirs.starts[start] if start < len(theirs) else len(theirs.text)
        if len(UNKNOWN_CHARACTER.findall(theirs.text, at, end)) > max(size * _GARBLED_SHARE, 1):
            return DifferenceKind.GARBLED, TextSpan(at, end)
        return DifferenceKind.LOST, TextSpan(at, at)

    def _kind_of_change(self, words: range, letters: str) -> DifferenceKind:
        """Reordered if the same letters merely changed places, as the indices in a formula do. Otherwise garbled."""
        keys = [self._ours.words.keys[word] for word in words if self._alignment.ours.partners[word] == UNPAIRED]
        backwards = any(len(key) > 1 and key[::-1] in letters for key in keys[:_BACKWARDS_SAMPLE])
        shuffled = len(keys) > 1 and not backwards and sorted("".join(keys)) == sorted(letters)
        return DifferenceKind.REORDERED if shuffled and not letters.isdecimal() else DifferenceKind.GARBLED

    def _scattered(self, missing: list[range]) -> set[int]:
        """The parts whose missing words the other text has in fragments, as happens to slanted text and formulas."""
        ours, partners = self._ours, self._alignment.ours.partners
        words: dict[int, list[str]] = defaultdict(list)
        fragments: dict[int, list[str]] = defaultdict(list)
        for word in chain(*missing):
            if partners[word] == UNPAIRED:
                words[ours.segment_of(word).part].append(ours.words.keys[word])
        for one in self._unmatched.values():
            keys = self._theirs.keys[one.words.start : one.words.stop]
            fragments[one.parts.start] += (key for key in keys if key.isalpha() and (len(key) == 1 or not one.markup))
        scattered = set()
        for part, keys in words.items():
            wanted, found = Counter("".join(keys)), Counter("".join(fragments[part]))
            foreign = (found - wanted).total()
            if len(fragments[part]) > len(keys) and wanted <= found and foreign <= _FOREIGN_SHARE * found.total():
                scattered.add(part)
        return scattered

    def _spare_letters(self) -> dict[int, Counter[str]]:
        """For each part, the letters of their unpaired words."""
        spare: dict[int, Counter[str]] = defaultdict(Counter)
        for one in self._unmatched.values():
            spare[one.parts.start].update(self._theirs.letters(one.words))
        return spare

    def _takes_formula_letters(self, words: range, spare: dict[int, Counter[str]]) -> bool:
        """Each tool cuts a formula into other words. Its letters are present if unpaired words have them."""
        segment = self._ours.segment_of(words.start)
        if segment.block.kind is not BlockKind.FORMULA or words.stop > segment.words.stop:
            return False
        partners, keys = self._alignment.ours.partners, self._ours.words.keys
        wanted = Counter("".join(keys[word] for word in words if partners[word] == UNPAIRED))
        if found := wanted <= spare[segment.part]:
            spare[segment.part] -= wanted
        return found

    def _differs_by_indices(self, words: range, other: TextSpan) -> bool:
        """Whether one side has, inside these words, single letters that stand loose nearby on the other side."""
        from rapidfuzz.distance import Indel

        sides = self._alignment.ours, self._alignment.theirs
        ranges = words, self._theirs.between(other.start, other.end)
        if not ranges[1] or len(words) > _INDEX_REACH:
            return False
        (short, side, near), (long, _, _) = sorted(
            ((side.words.letters(own), side, own) for side, own in zip(sides, ranges, strict=True)),
            key=lambda one: len(one[0]),
        )
        around = range(max(near.start - _INDEX_REACH, 0), min(near.stop + _INDEX_REACH, len(side.words)))
        loose = Counter(side.words.keys[word] for word in around if word not in near and not side.in_phrase[word])
        extra = Counter(long) - Counter(short)
        return "".join(extra).isalpha() and extra <= loose and Indel.distance(short, long) == extra.total()

    def _may_be_misread(self, words: range, other: TextSpan) -> bool:
        """Whether these are uncertain words, and either a mere speck or much like the other text's reading."""
        from rapidfuzz import fuzz

        if not all(word in self._ours.doubt for word in words):
            return False
        letters = self._ours.words.letters(words)
        theirs = self._theirs.letters(self._theirs.between(other.start, other.end))
        return len(letters) < FRAGMENT_LETTERS or fuzz.ratio(letters, theirs) >= _SIMILAR_READING

    def losses(self) -> Iterator[Mismatch]:
        ours, missing = self._ours, self._missing()
        scattered = self._scattered(missing)
        spare = self._spare_letters()
        for words in missing:
            kind, other = self._replacement(words)
            if self._takes_formula_letters(words, spare) or self._differs_by_indices(words, other):
                kind = DifferenceKind.REORDERED
            if self._may_be_misread(words, other):
                continue
            size = ours.words.size(words)
            for part, group in groupby(words, lambda word: ours.segment_of(word).part):
                own = next(consecutive_ranges(group))
                # Text that replaces the words of several parts is divided among them in proportion.
                shares = (ours.words.size(range(words.start, edge)) / size for edge in (own.start, own.stop))
                first, last = (other.start + round((other.end - other.start) * share) for share in shares)
                weight = 2 * ours.words.size(own)
                own_kind = DifferenceKind.REORDERED if part in scattered else kind
                yield Mismatch(
                    own_kind, part, ours.segment_of(own.start), ours.words.span(own), TextSpan(first, last), weight
                )
