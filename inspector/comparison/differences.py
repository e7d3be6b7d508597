"""Comparing a document with another tool's text of it."""

from __future__ import annotations

from inspector.comparison.causes import CauseFinder
from inspector.comparison.classification import MismatchFinder
from inspector.comparison.document_text import DocumentText
from inspector.comparison.masking import MASK, masked_text
from inspector.comparison.mismatches import Mismatch
from inspector.comparison.pairing.alignment import Alignment
from inspector.comparison.pairing.paired_text import UNPAIRED
from inspector.comparison.pairing.tokens import TokenizedText
from inspector.comparison.results import Cause, Comparison, Difference, DifferenceKind, OtherText, PartComparison
from inspector.comparison.unmatched import find_unmatched
from inspector.export.provenance import PageBox
from inspector.model import ExtractedDocument, Layer, Part
from inspector.model.blocks import REDACTION_MARK
from inspector.model.phrases import quote

_CARRIES = {
    Layer.HIDDEN: "Carries text that a reader cannot see: {}",
    Layer.DELETED: "Carries deleted or struck-out text: {}",
    Layer.GARBLED: "Carries a text layer that does not say what the page shows: {}",
    Layer.REDACTED: "Carries text from under a redaction.",
}
_MESSAGES = {
    DifferenceKind.LOST: "Lacks {ours}",
    DifferenceKind.GARBLED: "Has {theirs} for {ours}",
    DifferenceKind.ADDED: "Adds {theirs}",
    DifferenceKind.REORDERED: "Has {ours} in another place",
    DifferenceKind.MISPLACED: "Has {ours} in another {axis}",
}


def _beside_unknown_secret(document: ExtractedDocument, part: Part, offset: int) -> bool:
    """Whether this place touches a redaction whose words the document was read without."""
    reach = 2 * len(REDACTION_MARK)
    if REDACTION_MARK not in document.text[max(offset - reach, 0) : offset + reach]:
        return False
    return any(
        run.layer is Layer.REDACTED and REDACTION_MARK in run.text for block in part.blocks for run in block.runs
    )


def _difference(ours: DocumentText, mismatch: Mismatch, cause: Cause, other_text: str) -> Difference:
    kind, segment, part = mismatch.kind, mismatch.segment, ours.parts[mismatch.part]
    start, end = mismatch.ours.start, mismatch.ours.end
    own, theirs = ours.document.text[start:end], other_text[mismatch.theirs.start : mismatch.theirs.end]
    if segment and segment.excluded_runs and kind is not DifferenceKind.ADDED:
        message = _CARRIES[segment.layer].format(quote("".join(run.text for run in segment.excluded_runs)))
        boxes = [PageBox(part.page_number or 1, run.box) for run in segment.excluded_runs if run.box]
    elif kind is DifferenceKind.ADDED and MASK in theirs and _beside_unknown_secret(ours.document, part, start):
        kind, cause, message = DifferenceKind.REDACTED, Cause.REDACTED_TEXT, _CARRIES[Layer.REDACTED]
        boxes = ours.provenance.boxes(start - 1, end)
    else:
        axis = "row" if cause is Cause.OTHER_ROW else "column"
        message = _MESSAGES[kind].format(ours=quote(own), theirs=quote(theirs), axis=axis)
        boxes = ours.provenance.boxes(start if own else start - 1, end)
        boxes = [one for one in boxes if one.page == part.page_number]
    return Difference(
        kind=kind,
        reference=part.reference,
        block=segment.block.id if segment else None,
        message=message,
        ours=own,
        theirs=theirs,
        start=start,
        end=end,
        other_start=mismatch.theirs.start,
        other_end=mismatch.theirs.end,
        boxes=boxes,
        cause=cause,
    )


def _other_starts(ours: DocumentText, alignment: Alignment, mismatches: list[list[Mismatch]]) -> list[int]:
    """Where each part starts in the other text: at its first word that follows the previous part's last anchor."""
    theirs = alignment.theirs.words
    claims: list[list[int]] = [
        [one.theirs.start for one in own if one.kind is not DifferenceKind.LOST] for own in mismatches
    ]
    for segment in ours.segments:
        words = segment.words
        if segment.part and (partners := set(alignment.ours.partners[words.start : words.stop]) - {UNPAIRED}):
            claims[segment.part].append(theirs.starts[min(partners)])
    firsts: dict[int, int] = {}
    lasts: dict[int, int] = {}
    for match in alignment.anchor_chain:
        part = ours.segment_of(match.ours.start).part
        firsts.setdefault(part, theirs.starts[match.theirs.start])
        lasts[part] = theirs.ends[match.theirs[-1]]
    floors = [0]
    for part in range(len(ours.parts)):
        floors.append(lasts.get(part, floors[-1]))
    starts = [len(theirs.text)]
    for part in reversed(range(1, len(ours.parts))):
        start = min([starts[-1], firsts.get(part, starts[-1]), *(at for at in claims[part] if at >= floors[part])])
        while start > floors[part] and start < starts[-1] and not _ends_a_word(theirs.text[start - 1]):
            start -= 1
        starts.append(start)
    return [0, *reversed(starts)]


def _ends_a_word(character: str) -> bool:
    return character.isalnum() or character in "\n\f"


def _agreement(size: int, mismatches: list[Mismatch]) -> float:
    added = sum(one.weight for one in mismatches if one.ours.start == one.ours.end)
    return max(1 - sum(one.weight for one in mismatches) / (2 * size + added), 0.0) if mismatches else 1.0


def compare(document: ExtractedDocument, other: OtherText) -> Comparison:
    """What the other text lost, added, garbled, reordered or carries along, part by part.

    Unless the document was read with `keep_redacted`, redacted text is told only by its place.
    """
    ours = DocumentText(document, other.pages)
    alignment = Alignment(ours, TokenizedText(other.text), other.chunked)
    unmatched = list(find_unmatched(ours, alignment, other.chunked))
    other_text = masked_text(ours, alignment, unmatched)
    mismatches = sorted(
        MismatchFinder(ours, alignment, other.chunked).mismatches(unmatched), key=lambda one: (one.ours, one.theirs)
    )
    by_part: list[list[Mismatch]] = [[] for _ in ours.parts]
    for mismatch in mismatches:
        by_part[mismatch.part].append(mismatch)
    causes = CauseFinder(ours, alignment, mismatches, other_text)
    starts = _other_starts(ours, alignment, by_part)
    parts = {
        part.reference: PartComparison(
            agreement=_agreement(ours.sizes[number], own),
            start=ours.spans[number].start,
            end=ours.spans[number].end,
            other_start=starts[number],
            other_end=starts[number + 1],
            differences=[_difference(ours, mismatch, causes.cause_of(mismatch), other_text) for mismatch in own],
        )
        for number, (part, own) in enumerate(zip(ours.parts, by_part, strict=True))
    }
    return Comparison(other.name, other_text, parts, _agreement(sum(ours.sizes), mismatches), causes.joined_words())
