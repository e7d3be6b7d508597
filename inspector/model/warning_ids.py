"""The ids of warnings, by which a baseline or a decision names a finding.

An id has two halves. The first is a digest of what was found, and the second of the part that it is in. Both are made
only from masked words and from what a reader sees, so an id cannot confirm a guess at a secret.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from inspector.model.blocks import Block, BlockKind, Layer
from inspector.model.phrases import QUOTED
from inspector.model.references import Reference
from inspector.model.warnings import DocumentWarning

# In hexadecimal digits. The first half is too long for anyone to write other words that have the same id.
_SUBJECT_DIGITS, _PLACE_DIGITS = 16, 8
ID_PATTERN = rf"^[0-9a-f]{{{_SUBJECT_DIGITS}}}-[0-9a-f]{{{_PLACE_DIGITS}}}$"


class IdSource(NamedTuple):
    """What an id is made from."""

    reference: Reference
    facts: tuple[object, ...]  # Plain values, such as a code and masked words.


def _digest(digits: int, *values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:digits]


def _visible_words(block: Block | None) -> str:
    if block is None or block.kind is BlockKind.COMMENT or block.page is not None:
        return ""  # The blocks of a page depend on layout analysis, which a check leaves out.
    return "".join(run.text for run in block.runs if run.layer is Layer.BODY)


def _id_source(warning: DocumentWarning, block: Block | None) -> IdSource:
    """The message is left out, so that a new wording keeps the id. Only its numbers go in, since they are counts."""
    kind = warning.code, warning.reason, re.findall(r"\d+", QUOTED.sub("", warning.message))
    if words := "".join((warning.words or _visible_words(block)).split()):
        return IdSource(warning.reference, (*kind, words))
    # Without words, only its position tells it from another. Widths are left out, since they hint at a secret.
    left = min((round(box.x0) for box in warning.boxes), default=None)
    tops = sorted({round(box.y0) for box in warning.boxes})
    return IdSource(warning.reference, (*kind, warning.reference, left, tops))


def finding_ids(sources: Iterable[IdSource]) -> Iterator[str]:
    """The ids of one file's findings. Equal ones in one part are told apart by their order."""
    met: Counter[tuple[str, str]] = Counter()
    for source in sources:
        digest = _digest(_SUBJECT_DIGITS, *source.facts)
        met[digest, source.reference] += 1
        yield f"{digest}-{_digest(_PLACE_DIGITS, source.reference, met[digest, source.reference])}"


def with_ids(warnings: Sequence[DocumentWarning], blocks: Iterable[Block] = ()) -> tuple[DocumentWarning, ...]:
    """These masked and placed warnings, each with its id."""
    wanted = {warning.block for warning in warnings if warning.block and not warning.words}
    named: dict[str | None, Block] = {block.id: block for block in blocks if block.id in wanted} if wanted else {}
    ids = finding_ids(_id_source(warning, named.get(warning.block)) for warning in warnings)
    return tuple(replace(warning, id=one) for warning, one in zip(warnings, ids, strict=True))


def subject_of(finding_id: str) -> str:
    """The half of an id that stays the same when its words move to another page or section."""
    return finding_id.partition("-")[0]
