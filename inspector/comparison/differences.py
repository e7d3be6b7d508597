"""Comparing a document with another tool's text of it."""

from __future__ import annotations

from inspector.comparison.alignment import Alignment
from inspector.comparison.document_text import Ours
from inspector.comparison.masking import masked_text
from inspector.comparison.matching import FREE
from inspector.comparison.mismatches import Finder, Finding
from inspector.comparison.results import Comparison, Difference, DifferenceKind, OtherText, PartComparison
from inspector.comparison.tokens import Words
from inspector.comparison.unmatched import leftovers
from inspector.export.provenance import PageBox
from inspector.model import ExtractedDocument, Layer
from inspector.model.phrases import quote

_CARRIES = {
    Layer.HIDDEN: "Carries text that a reader cannot see: {}",
    Layer.DELETED: "Carries a tracked deletion: {}",
    Layer.GARBLED: "Carries a text layer that does not say what the page shows: {}",
    Layer.REDACTED: "Carries text from under a redaction.",
}
_MESSAGES = {
    DifferenceKind.LOST: "Lacks {ours}",
    DifferenceKind.GARBLED: "Has {theirs} for {ours}",
    DifferenceKind.ADDED: "Adds {theirs}",
    DifferenceKind.REORDERED: "Has {ours} in another place",
}


def _difference(ours: Ours, finding: Finding, other_text: str) -> Difference:
    kind, segment, (start, end), (other_start, other_end) = finding.kind, finding.segment, finding.ours, finding.theirs
    part = ours.parts[finding.part]
    own, theirs = ours.document.text[start:end], other_text[other_start:other_end]
    if segment and segment.aside and kind is not DifferenceKind.ADDED:
        message = _CARRIES[segment.layer].format(quote("".join(run.text for run in segment.aside)))
        boxes = [PageBox(part.page_number or 1, run.box) for run in segment.aside if run.box]
    else:
        message = _MESSAGES[kind].format(ours=quote(own), theirs=quote(theirs))
        boxes = ours.places.boxes(start if own else start - 1, end)
        boxes = [one for one in boxes if one.page == part.page_number]
    block = segment.block.id if segment else None
    return Difference(kind, part.reference, block, message, own, theirs, start, end, other_start, other_end, boxes)


def _other_starts(ours: Ours, alignment: Alignment, findings: list[list[Finding]]) -> list[int]:
    """Where each part starts in their text: at the first of its words after the last anchor of the part before."""
    theirs = alignment.theirs.words
    claims: list[list[int]] = [
        [one.theirs[0] for one in own if one.kind is not DifferenceKind.LOST] for own in findings
    ]
    for segment in ours.segments:
        mates = alignment.ours.mates[segment.words.start : segment.words.stop]
        claims[segment.part] += [theirs.starts[min(set(mates) - {FREE})]] if set(mates) != {FREE} else []
    firsts: dict[int, int] = {}
    lasts: dict[int, int] = {}
    for match in alignment.backbone:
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


def _agreement(size: int, findings: list[Finding]) -> float:
    added = sum(one.weight for one in findings if one.ours[0] == one.ours[1])
    return max(1 - sum(one.weight for one in findings) / (2 * size + added), 0.0) if findings else 1.0


def compare(document: ExtractedDocument, other: OtherText) -> Comparison:
    """What the other text lost, added, garbled, reordered or carries along, part by part.

    To tell that it carries redacted text, the document must have been read with `keep_redacted`.
    """
    ours = Ours(document, other.pages)
    alignment = Alignment(ours, Words(other.text), other.chunked)
    unpaired = list(leftovers(ours, alignment, other.chunked))
    other_text = masked_text(ours, alignment, unpaired)
    findings = sorted(
        Finder(ours, alignment, unpaired, other.chunked).findings(), key=lambda one: (one.ours, one.theirs)
    )
    by_part: list[list[Finding]] = [[] for _ in ours.parts]
    for finding in findings:
        by_part[finding.part].append(finding)
    sizes = [0] * len(ours.parts)
    for segment in ours.segments:
        sizes[segment.part] += ours.words.size(segment.words) * segment.needed
    starts = _other_starts(ours, alignment, by_part)
    parts = {
        part.reference: PartComparison(
            _agreement(sizes[number], own),
            *ours.spans[number],
            starts[number],
            starts[number + 1],
            [_difference(ours, finding, other_text) for finding in own],
        )
        for number, (part, own) in enumerate(zip(ours.parts, by_part, strict=True))
    }
    return Comparison(other.name, other_text, parts, _agreement(sum(sizes), findings))
