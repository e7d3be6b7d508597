"""Access to WordprocessingML elements, which keep most of their values in a `w:val` attribute."""

from __future__ import annotations

from functools import cache

from inspector.formats.ooxml.markup import OFF_VALUES, Element, W, length, tags

W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
VAL = W + "val"
REMOVALS = tags("del moveFrom cellDel", W) | {W14 + "conflictDel"}
INSERTIONS = tags("ins moveTo cellIns", W) | {W14 + "conflictIns"}
_FORMAT_CHANGES = tags("rPrChange pPrChange sectPrChange tblPrChange tblPrExChange trPrChange tcPrChange cellMerge", W)
REVISIONS = REMOVALS | INSERTIONS | _FORMAT_CHANGES  # Every element that marks a tracked change.
# These only mark where a move, or a change to custom markup, starts and ends.
REVISION_RANGES = frozenset(
    f"{W}{change}Range{end}"
    for change in ("moveFrom", "moveTo", "customXmlIns", "customXmlDel", "customXmlMoveFrom", "customXmlMoveTo")
    for end in ("Start", "End")
)


def value(parent: Element | None, path: str) -> str | None:
    """The `w:val` of the element at a path such as `numPr/numId`."""
    found = child(parent, path)
    return None if found is None else found.get(VAL)


def child(parent: Element | None, path: str) -> Element | None:
    """The first element at a path of `w:` names."""
    for tag in _steps(path):
        if parent is None:
            break
        # Among the few children of a properties element, this is several times quicker than lxml's search.
        for element in parent:
            if element.tag == tag:
                parent = element
                break
        else:
            return None
    return parent


@cache
def _steps(path: str) -> tuple[str, ...]:
    return tuple(W + name for name in path.split("/"))


def is_on(element: Element | None, attribute: str = VAL) -> bool:
    """An on/off element is on if it is present, unless its value turns it off."""
    return element is not None and element.get(attribute) not in OFF_VALUES


def points(text: str | None, per_point: float = 20) -> float | None:
    """A length in points. Without a unit, most of Word's lengths are in twentieths of a point."""
    return length(text, 1 / per_point)
