"""The fixes that the dialog offers: one for each kind of finding that a repair can mend."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from inspector.gui.state.contents import Contents
from inspector.gui.state.titles import reference_title
from inspector.model import DOCUMENT, Code, DocumentWarning
from inspector.model.phrases import count
from inspector.model.references import PartKind

_NAMED_PLACES = 3  # More would not fit on a line.


class Fix(NamedTuple):
    title: str
    codes: frozenset[Code]
    detail: str = ""  # What the open document has of it.


def _fix(title: str, *codes: Code) -> Fix:
    return Fix(title, frozenset(codes))


ALL_FIXES = (
    _fix("Remove what lies under redactions, and its repeats", Code.FAILED_REDACTION),
    _fix("Remove earlier versions", Code.EARLIER_VERSION),
    _fix("Remove hidden text", Code.HIDDEN_TEXT),
    _fix("Accept tracked changes, and remove their authors", Code.TRACKED_CHANGES),
    _fix("Remove a Word file's comments, and their authors", Code.COMMENTS),
    _fix("Make scans and pictures searchable", Code.NO_TEXT_LAYER, Code.PARTIAL_TEXT_LAYER, Code.TEXT_IN_IMAGE),
    _fix("Mend garbled text", Code.GARBLED_TEXT),
    _fix("Save it without its damage", Code.DAMAGED_FILE),
)


def _detail(contents: Contents, findings: Sequence[DocumentWarning]) -> str:
    if len(findings) == 1 and findings[0].code is Code.COMMENTS:
        return findings[0].message
    references = dict.fromkeys(one.reference for one in findings if one.reference != DOCUMENT)
    places = [one for one in references if one.attachments or one.kind is not PartKind.SECTION]
    named = "; ".join(
        reference_title(contents, one) if one.attachments else one.label.lower() for one in places[:_NAMED_PLACES]
    )
    others = f" and {count(len(places) - _NAMED_PLACES, 'other place')}" if len(places) > _NAMED_PLACES else ""
    return count(len(findings), "finding") + (f": {named}{others}" if named else "")


def fixes_for(contents: Contents) -> list[Fix]:
    findings = contents.open_mendable
    matched = ((fix, [one for one in findings if one.code in fix.codes]) for fix in ALL_FIXES)
    return [fix._replace(detail=_detail(contents, own)) for fix, own in matched if own]
