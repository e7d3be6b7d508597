"""A document with its attachments, and the way back to one member of that family as a document of its own."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from inspector.model.blocks import Block
from inspector.model.document import Attachment, ExtractedDocument, Page, Part, Status
from inspector.model.parts import with_parts
from inspector.model.references import DOCUMENT, PartKind, Reference, Route, page_reference, route_label
from inspector.model.warnings import DocumentWarning

_LONGEST_NAME = 80  # Characters. A longer name would push the rest of a sentence out of sight.
_PICTURE_KEY = re.compile(r"a(\d+(?:\.\d+)*)-(.*)", re.DOTALL)


def _family_name(route: Route, name: str) -> str:
    """A block's id or a picture's key, made unique in the family: `a2.1-b7`. It is safe in a file's name."""
    return f"a{route_label(route)}-{name}"


def split_picture_key(key: str) -> tuple[Route, str]:
    """The member that holds a picture, and the key by which that member's extractor knows it."""
    if match := _PICTURE_KEY.fullmatch(key):
        return tuple(map(int, match[1].split("."))), match[2]
    return (), key


def attached_parts(child: ExtractedDocument, route: Route) -> Iterator[Part]:
    """A child's parts as its family has them."""

    def renamed(block: Block) -> Block:
        return block._replace(
            id=_family_name(route, block.id),
            continues=block.continues and _family_name(route, block.continues),
            picture=block.picture and _family_name(route, block.picture),
        )

    for part in child.all_parts:
        yield replace(part, reference=part.reference.under(route), blocks=tuple(map(renamed, part.blocks)))


def attached_warnings(child: ExtractedDocument, route: Route) -> Iterator[DocumentWarning]:
    """A child's warnings as its family has them."""
    for one in child.warnings:
        yield replace(one, reference=one.reference.under(route), block=one.block and _family_name(route, one.block))


def as_attachment(child: ExtractedDocument, route: Route) -> Attachment:
    return Attachment(
        reference=DOCUMENT.under(route),
        name=child.metadata.original_name,
        status=child.status,
        metadata=child.metadata,
        error=child.error,
        pages=child.pages,
        fonts=child.fonts,
        markdown=child.markdown,
    )


def attachment_names(document: ExtractedDocument) -> dict[Route, str]:
    return {one.reference.attachments: one.name for one in document.attachments}


def place_label(reference: Reference, names: Mapping[Route, str]) -> str:
    """The reference's label, in which an attachment goes by its name if it has one: `offer.pdf, page 2`."""
    if not (name := " ".join(names.get(reference.attachments, "").split())):
        return reference.label
    name = name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"
    return name if reference.local == DOCUMENT else f"{name}, {reference.local.label.lower()}"


def pages_by_reference(document: ExtractedDocument) -> dict[Reference, Page]:
    """The pages of the file and of all its attachments."""
    members = [((), document.pages), *((one.reference.attachments, one.pages) for one in document.attachments)]
    return {page_reference(page.number).under(route): page for route, pages in members for page in pages}


def _member(
    family: ExtractedDocument, child: Attachment | None, parts: Iterable[Part], warnings: Iterable[DocumentWarning]
) -> ExtractedDocument:
    own = tuple(replace(one, reference=one.reference.local) for one in warnings)
    member = replace(family, warnings=own, attachments=())
    if child:
        member = replace(
            member,
            path=child.name,
            metadata=child.metadata,
            error=child.error,
            pages=child.pages,
            fonts=child.fonts,
            markdown=child.markdown,
        )
    member = with_parts(member, [replace(part, reference=part.reference.local) for part in parts])
    return replace(member, status=Status.UNREAD) if child and child.status is Status.UNREAD else member


def member_documents(document: ExtractedDocument) -> dict[Route, ExtractedDocument]:
    """Each member without its attachments, with references such as `page:3`. The file itself comes first.

    Blocks keep their ids and picture keys, and warnings their ids.
    """
    if not document.attachments:
        return {(): document}
    parts: dict[Route, list[Part]] = defaultdict(list)
    warnings: dict[Route, list[DocumentWarning]] = defaultdict(list)
    for part in document.all_parts:
        parts[part.reference.attachments].append(part)
    for warning in document.warnings:
        warnings[warning.reference.attachments].append(warning)
    children = {Route(): None, **{one.reference.attachments: one for one in document.attachments}}
    return {route: _member(document, child, parts[route], warnings[route]) for route, child in children.items()}


def pages_and_slides(document: ExtractedDocument) -> int | None:
    """How many a file has, with its attachments. None if it is of a kind that has neither."""
    pages = (one.page_count or 0 for one in (document.metadata, *(child.metadata for child in document.attachments)))
    slides = sum(part.reference.kind is PartKind.SLIDE for part in document.all_parts)
    return sum(pages) + slides or document.metadata.page_count
