"""Accepts tracked changes (ECMA-376 part 1, 17.13.5), and removes comments."""

from __future__ import annotations

from collections.abc import Iterable, Set

from inspector.formats.docx.markup import INSERTIONS, REMOVALS, REVISION_RANGES, REVISIONS, child
from inspector.formats.ooxml.markup import Element, W, tags
from inspector.repairs.word.package import remove, unwrap

# All that accepting the changes takes out of the markup.
REVISION_MARKUP = REVISIONS | REVISION_RANGES | tags("tblGridChange numberingChange", W)
COMMENT_PARTS = "comments", "commentsExtended", "commentsIds", "commentsExtensible"
_COMMENT_MARKS = tags("commentRangeStart commentRangeEnd commentReference", W)
_BLOCKS = tags("p tbl sdt customXml altChunk", W)
# These may stand in a paragraph that shows nothing.
_MARKERS = tags("pPr bookmarkStart bookmarkEnd proofErr permStart permEnd", W) | _COMMENT_MARKS


def authors(elements: Iterable[Element]) -> set[str]:
    return {name for element in elements if (name := element.get(W + "author", "").strip())}


def _join_next(paragraph: Element) -> None:
    """Take away the paragraph's mark. A paragraph with text keeps its own formatting, as the reader has it."""
    following = next(paragraph.itersiblings(*_BLOCKS), None)
    if all(inner.tag in _MARKERS for inner in paragraph):
        before = next(paragraph.itersiblings(W + "p", W + "tbl", preceding=True), None)
        if following is not None or (before is not None and before.tag == W + "p"):  # A cell must end in a paragraph.
            for properties in paragraph.findall(W + "pPr"):
                remove(properties)
            unwrap(paragraph)
    elif following is not None and following.tag == W + "p":
        own = paragraph[0]
        for section in own.findall(W + "sectPr"):
            remove(section)
        own.extend(following.findall(f"{W}pPr/{W}sectPr"))
        paragraph.extend(inner for inner in list(following) if inner.tag != W + "pPr")
        remove(following)


def _remove_empty_tables(root: Element) -> None:
    for container, content in ("tr", "tc"), ("tbl", "tr"):
        for element in list(root.iter(W + container)):
            if next(element.iter(W + content), None) is None:
                remove(element)


def accept_changes(root: Element, kept: Set[Element]) -> int:
    """Accept all changes but those in `kept`, and return their number."""
    revisions = [element for element in root.iter(*REVISION_MARKUP) if element not in kept]
    unmarked = []
    for element in revisions:
        owner = element.getparent()
        if element.tag in REMOVALS and owner is not None:
            if owner.tag in (W + "trPr", W + "tcPr"):
                remove(next(owner.iterancestors()))
            elif (paragraph := next(owner.iterancestors(W + "p"), None)) is not None:
                unmarked += [paragraph] if child(paragraph, "pPr/rPr") is owner else []
        (unwrap if element.tag in INSERTIONS else remove)(element)
    for text in list(root.iter(W + "delText", W + "delInstrText")):
        if kept.isdisjoint(text.iterancestors(*REMOVALS)):
            remove(text)
    for paragraph in reversed(dict.fromkeys(unmarked)):
        _join_next(paragraph)
    if revisions:
        _remove_empty_tables(root)
    return len(revisions)


def remove_comment_marks(root: Element) -> None:
    for mark in list(root.iter(*_COMMENT_MARKS)):
        run = mark.getparent()
        remove(mark)
        if run is not None and run.tag == W + "r" and all(inner.tag == W + "rPr" for inner in run):
            remove(run)
