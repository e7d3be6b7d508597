"""A place where the two texts differ, as it is first found."""

from __future__ import annotations

import re
from typing import NamedTuple

from inspector.comparison.document_text import TextSegment
from inspector.comparison.results import Cause, DifferenceKind
from inspector.export.provenance import TextSpan

# What tools write for a character that they could not read.
UNKNOWN_CHARACTER = re.compile(r"[?\ufffd\x00-\x08\x0e-\x1f\ue000-\uf8ff□]")


class Mismatch(NamedTuple):
    """A difference before it gets its message and its boxes."""

    kind: DifferenceKind
    part: int
    segment: TextSegment | None
    ours: TextSpan
    theirs: TextSpan
    weight: int  # The letters that it touches, on both sides.
    cause: Cause | None = None  # If the way in which it was found tells.
