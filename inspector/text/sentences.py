"""Where sentences end."""

from __future__ import annotations

import re

FULL_STOPS = ".。"
TERMINATORS = FULL_STOPS + "!?！？؟"
COLONS = ":："
# These end a clause, and show that the sentence goes on.
PAUSES = ",;，；"

# What may follow the last mark: a closing bracket or quotation mark, then the number of a note.
_AFTER_MARK = re.compile(r"""[)\]"'”’»」）]*\d{0,3}$""")
_TAIL = 8  # Characters: enough for a mark and all that may follow it.


def ends_sentence(text: str, marks: str = TERMINATORS + COLONS) -> bool:
    """Whether the text ends with one of these marks, apart from closing quotation marks and a note's number."""
    tail = _AFTER_MARK.sub("", text.rstrip()[-_TAIL:], count=1)
    return bool(tail) and tail[-1] in marks


# Where a long text is best cut, best first: after a paragraph, a line, a sentence or a word.
BREAKS = "\n\n", "\n", ". ", "。", " "
