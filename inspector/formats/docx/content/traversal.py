"""Walks an element's children. Each one is content to read, a wrapper to descend into, ignorable, or reported."""

from __future__ import annotations

from collections.abc import Iterator

from inspector.formats.docx.content_controls import STALE_CONTENT
from inspector.formats.docx.context import ReadContext
from inspector.formats.docx.deferred_rows import DEFERRED_ROWS
from inspector.formats.docx.markup import REMOVALS, REVISION_RANGES, VAL, W14
from inspector.formats.ooxml.compatibility import chosen_branch
from inspector.formats.ooxml.markup import MC, Element, M, R, W, local_name, tags
from inspector.formats.ooxml.warnings import reason_warning
from inspector.model import Code, Layer, Severity
from inspector.model.reasons.office import UnreadOfficeContent
from inspector.model.reasons.revisions import Revision
from inspector.model.reasons.visibility import Hidden

INLINE = (
    tags("r t delText instrText fldChar fldSimple tab ptab br cr noBreakHyphen sym ruby pgNum subDoc contentPart", W)
    | tags("drawing pict object footnoteReference endnoteReference commentReference", W)
    | tags("oMath oMathPara r acc bar box borderBox d eqArr f func groupChr limLow limUpp m nary phant rad", M)
    | tags("sPre sSub sSubSup sSup", M)
    | tags("contentPart", W14)
)
_CONTENT = INLINE | tags("p tbl tr tc altChunk", W)
# Properties, which are read with their parent element, and markers that show nothing.
_IGNORED = (
    tags("pPr rPr sectPr tblPr tblPrEx tblGrid trPr tcPr sdtPr sdtEndPr smartTagPr customXmlPr fldData altChunkPr", W)
    | tags("bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd permStart permEnd proofErr", W)
    | REVISION_RANGES
    | {W + "delInstrText"}
    | tags("lastRenderedPageBreak softHyphen annotationRef footnoteRef endnoteRef separator continuationSeparator", W)
    | tags("dayShort dayLong monthShort monthLong yearShort yearLong", W)
    | {f"{W14}customXmlConflict{change}Range{end}" for change in ("Ins", "Del") for end in ("Start", "End")}
)
_WRAPPERS = tags("sdt sdtContent customXml smartTag dir bdo body", W)
_REVISIONS = {
    W + "ins": Revision.INSERTED,
    W + "moveTo": Revision.MOVED_TO,
    W + "del": Revision.DELETED,
    W + "moveFrom": Revision.MOVED_FROM,
    W + "cellIns": Revision.INSERTED,
    W + "cellDel": Revision.DELETED,
    W14 + "conflictIns": Revision.INSERTED,
    W14 + "conflictDel": Revision.DELETED,
}


def _revised(context: ReadContext, revision: Element) -> ReadContext:
    reason, author = _REVISIONS[str(revision.tag)], revision.get(W + "author") or None
    if revision.tag in REMOVALS:
        return context.in_layer(Layer.DELETED, reason, author)
    return context if context.layer in (Layer.HIDDEN, Layer.DELETED) else context._replace(reason=reason, detail=author)


def revised_by(properties: Element | None, context: ReadContext) -> ReadContext:
    """The context of a row, a cell or a paragraph's mark, whose properties say if it is inserted or deleted."""
    for element in () if properties is None else properties:
        if element.tag in _REVISIONS:
            context = _revised(context, element)
    return context


def _linked(context: ReadContext, hyperlink: Element) -> ReadContext:
    relationship, place = context.story.part.relationships.get(hyperlink.get(R + "id", "")), hyperlink.get(W + "anchor")
    return context._replace(link=(relationship.target if relationship else "") + (f"#{place}" if place else "") or None)


def _report_unknown(element: Element, context: ReadContext) -> None:
    document = context.story.document
    if element.tag not in document.reported_tags:
        document.reported_tags.add(str(element.tag))
        name = f"{element.prefix}:{local_name(element)}" if element.prefix else local_name(element)
        empty = not len(element) and not (element.text or "").strip() and element.get(VAL) is None
        warning = reason_warning(
            Code.UNREAD_CONTENT, UnreadOfficeContent.UNKNOWN_ELEMENT, name, severity=Severity.INFO if empty else None
        )
        document.main.package.warnings.append(warning)


def _descend(element: Element, context: ReadContext) -> Iterator[tuple[Element, ReadContext]]:
    """The content inside a wrapper, such as a revision, a link or a content control."""
    tag = element.tag
    if tag in _REVISIONS:
        context = _revised(context, element)
    elif tag == STALE_CONTENT:
        context = context.unseen(Hidden.STALE_VALUE)
    elif tag == DEFERRED_ROWS:
        element = context.story.document.deferred.rows(element, context.story.part)
    elif tag == W + "hyperlink":
        context = _linked(context, element)
    elif tag == MC + "AlternateContent":
        if (branch := chosen_branch(element)) is None:
            return
        element = branch
    elif tag not in _WRAPPERS:
        _report_unknown(element, context)
    yield from content_children(element, context)


def content_children(parent: Element, context: ReadContext) -> Iterator[tuple[Element, ReadContext]]:
    """The content elements below `parent`, each with the context that its wrappers give it."""
    for element in parent:
        tag = element.tag
        if tag in _CONTENT:
            yield element, context
        elif tag not in _IGNORED:
            yield from _descend(element, context)
