"""Where each attachment lies among the parts that the window shows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from inspector.model import Attachment, ExtractedDocument, Part
from inspector.model.references import Route


class PlacedAttachment(NamedTuple):
    attachment: Attachment
    parts: range  # The positions of its own parts. There is at least one.
    family: range  # The same, with those of its attachments.

    @property
    def route(self) -> Route:
        return self.attachment.reference.attachments


def shown_parts(document: ExtractedDocument) -> Sequence[Part]:
    """The document's parts, and an empty one for each attachment that has none, so that it too can be selected."""
    if not document.attachments:
        return document.all_parts
    by_member: dict[Route, list[Part]] = defaultdict(list)
    for part in document.all_parts:
        by_member[part.reference.attachments].append(part)
    parts = by_member[()]
    for attachment in document.attachments:
        parts += by_member[attachment.reference.attachments] or [Part(attachment.reference, "")]
    return tuple(parts)


def place_attachments(document: ExtractedDocument, parts: Sequence[Part]) -> dict[Route, PlacedAttachment]:
    """Each attachment by its route, before its own attachments. `parts` are the document's `shown_parts`."""
    starts: dict[Route, int] = {}
    stops: dict[Route, int] = {}
    family_stops: dict[Route, int] = {}
    for at, part in enumerate(parts if document.attachments else ()):
        route = part.reference.attachments
        starts.setdefault(route, at)
        stops[route] = at + 1
        family_stops |= {route[: depth + 1]: at + 1 for depth in range(len(route))}
    routes = ((one.reference.attachments, one) for one in document.attachments)
    return {
        route: PlacedAttachment(one, range(starts[route], stops[route]), range(starts[route], family_stops[route]))
        for route, one in routes
    }
