"""Where sentences end."""

from __future__ import annotations

import re

FULL_STOPS = ".。"
TERMINATORS = FULL_STOPS + "!?！？؟"
COLONS = ":："
# These end a clause, and show that the sentence goes on.
PAUSES = ",;，；"

# What may follow the last mark: a closing bracket or quotation mark, then the number of a note.
_AFTER_MARK = re.compile(r"""[)\]"'”’»」）]*(?:\d{0,3}|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹⁻,]*)$""")
_NUMBER = re.compile(r"\d[.:]\d+$")  # A price, a time or a section's number has no note's number in it.
_TAIL = 8  # Characters: enough for a mark and all that may follow it.
# The page numbers that end an entry of an index.
INDEX_ENTRY = re.compile(r", \d{1,4}(?:[-–]\d{1,4})?,?$")


def ends_sentence(text: str, marks: str = TERMINATORS + COLONS) -> bool:
    """Whether the text ends with one of these marks, apart from closing quotation marks and a note's number."""
    if _NUMBER.search(tail := text.rstrip()[-_TAIL:]):
        return False
    tail = _AFTER_MARK.sub("", tail, count=1)
    return bool(tail) and tail[-1] in marks


# Where a long text is best cut, best first: after a paragraph, a line, a sentence or a word.
BREAKS = "\n\n", "\n", ". ", "。", " "
