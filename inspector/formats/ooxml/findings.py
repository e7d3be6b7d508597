"""Findings that follow from the finished blocks: comments, and signs that have no known meaning."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from inspector.checks.comments import comments_warning
from inspector.formats.ooxml.warnings import reason_warning
from inspector.formats.protocols import Item
from inspector.model import Block, BlockKind, Code, Severity
from inspector.model.joining import block_text
from inspector.model.packed_tables import stored_text
from inspector.model.reasons.office import UnreadOfficeContent
from inspector.text.scripts import PRIVATE_USE_RANGES

_SIGN = f"[{PRIVATE_USE_RANGES}\ufffd]"
_UNKNOWN_SIGN = re.compile(_SIGN)
# Inside a word or a number, such a sign stands for a letter or a figure. Elsewhere it is most likely an icon.
_INSIDE_WORD = re.compile(rf"\w{_SIGN}+\w|{_SIGN}\d")


def with_findings(items: Iterable[Item]) -> Iterator[Item]:
    comments = 0
    for item in items:
        yield item
        if isinstance(item, Block):
            comments += item.kind is BlockKind.COMMENT
            stored = stored_text(item)
            if not stored.isascii() and _UNKNOWN_SIGN.search(stored) and _UNKNOWN_SIGN.search(text := block_text(item)):
                severity = None if _INSIDE_WORD.search(text) else Severity.INFO
                yield reason_warning(Code.GARBLED_TEXT, UnreadOfficeContent.UNKNOWN_SIGN, severity=severity)
    if comments:
        yield comments_warning(comments).about_document()
