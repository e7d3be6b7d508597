"""Whether a file in UTF-8 was read in another encoding, as one stray byte can bring about."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator

from inspector.model import Code, DocumentWarning, ExtractedDocument, Severity, warn
from inspector.model.joining import in_text
from inspector.model.reasons.encodings import EncodingDoubt

_NOT_ASCII = re.compile(r"[^\x00-\x7f]{1,200}")
_STRETCHES = 300  # Of characters outside ASCII: enough to tell, however long the file is.
# Text in another encoding is valid UTF-8 here and there, but has about a fault for each such character, or more.
_LEAST_CHARACTERS, _CHARACTERS_FOR_A_FAULT = 4, 4


def misread_file(document: ExtractedDocument) -> Iterator[DocumentWarning]:
    encoding = document.metadata.encoding
    if not encoding or encoding.startswith("utf") or document.text.isascii():
        return
    texts = (run.raw for block in document.blocks for run in block.runs if in_text(run))
    stretches = (match[0] for text in texts if not text.isascii() for match in _NOT_ASCII.finditer(text))
    sample = " ".join(itertools.islice(stretches, _STRETCHES))
    mended = sample.encode(encoding, "ignore").decode(errors="replace")
    broken = mended.count("\ufffd")
    characters = sum(not character.isascii() for character in mended) - broken
    # A byte that the encoding lacks is lost, and takes its character with it.
    faults = broken - sample.count("\ufffd")
    if characters >= max(_LEAST_CHARACTERS, _CHARACTERS_FOR_A_FAULT * faults):
        reason, remedy = EncodingDoubt.MOSTLY_UTF8, "Read it again with --encoding utf-8."
        message = f"{reason.sentence} It was read as {encoding}."
        yield warn(Code.NOT_VERIFIED, message, reason=reason, severity=Severity.WARNING, remedy=remedy)
