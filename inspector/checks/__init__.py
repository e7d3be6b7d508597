"""Checks on any text, whatever its format."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from inspector.checks.encoding import misread_file
from inspector.checks.little_text import little_text
from inspector.model import Block, DocumentWarning, ExtractedDocument


def check_blocks(blocks: Sequence[Block]) -> Iterator[DocumentWarning]:
    """Check the cleaned blocks of one page, or of a whole file without pages. Runs in a worker."""
    from inspector.checks.excerpts import excerpts
    from inspector.checks.mojibake import garbled_text
    from inspector.checks.split_words import split_words

    texts = excerpts(blocks)
    garbled = list(garbled_text(texts))
    yield from garbled
    flagged = {warning.block for warning in garbled}
    yield from split_words([text for text in texts if text.block.id not in flagged] if flagged else texts)


def check_document(document: ExtractedDocument) -> Iterator[DocumentWarning]:
    """Check the finished document. Runs in the caller's process, so it must be quick."""
    yield from misread_file(document)
    yield from little_text(document)
