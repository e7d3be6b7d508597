"""The words around a page number in a header or footer, which mean nothing without it."""

from __future__ import annotations

import re
from itertools import groupby

from inspector.model import Run

# Stands for each character of a page number while the phrases are matched.
_NUMBER = "\0"
_PAGE = (
    r"\b(?:page|pg|p|seite|s|página|pagina|pág|pag|strona|strana|sida|side|sivu|страница|стр|лист)\b\.?:?|第|共|صفحة"
)
_OF = r"\b(?:of|von|de|di|sur|van|z|av|af|из)\b|/|من"
_PHRASE = re.compile(
    rf"(?:(?:{_PAGE}|[-–—(\[|]) ?){{0,3}}\0+(?: {{0,2}}(?:{_OF}) {{0,2}}[\0\d]+)?"
    r"(?: ?(?:页|頁|ページ|[-–—)\]]|\| ?P ?a ?g ?e\b))?",
    re.IGNORECASE,
)


def leave_out_page_phrases(runs: list[Run]) -> list[Run]:
    """Leave out the whole of “Page 3 of 11”, and not only its fields."""
    text = "".join(_NUMBER * len(run.text) if run.left_out else run.text for run in runs).replace("\xa0", " ")
    masked = _PHRASE.sub(lambda match: _NUMBER * len(match[0]), text)
    if not any(map(str.isalnum, masked)):
        masked = _NUMBER * len(masked)
    result, start = [], 0
    for run in runs:
        flags = (character == _NUMBER for character in masked[start : start + len(run.text)])
        start, offset = start + len(run.text), 0
        for left_out, group in groupby(flags):
            length = len(list(group))
            result.append(run._replace(text=run.text[offset : offset + length], left_out=left_out or run.left_out))
            offset += length
    return result
