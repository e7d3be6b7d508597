"""References to the parts of a document, such as `page:3` or `attachment:2/sheet:1`."""

from __future__ import annotations

from enum import StrEnum


class PartKind(StrEnum):
    DOCUMENT = "document"  # Text before the first heading, or the file as a whole. It has no number.
    PAGE = "page"
    SECTION = "section"
    SHEET = "sheet"
    SLIDE = "slide"


_ATTACHMENT = "attachment"
_NUMBERED = "|".join(kind for kind in PartKind if kind is not PartKind.DOCUMENT)
PATTERN = rf"^({_ATTACHMENT}:\d+/)*({PartKind.DOCUMENT}|({_NUMBERED}):\d+)$"

# The numbers of the attachments that lead to a member of a family, outermost first. It is empty for the file itself.
Route = tuple[int, ...]


class Reference(str):
    """A string such as `page:3`. Use its properties rather than parsing it."""

    __slots__ = ()

    @staticmethod
    def to(kind: PartKind, number: int) -> Reference:
        return Reference(f"{kind}:{number}")

    def in_attachment(self, number: int) -> Reference:
        """This reference of a child document, as its parent names it."""
        return Reference(f"{_ATTACHMENT}:{number}/{self}")

    def under(self, route: Route) -> Reference:
        """This reference of a member, as the outermost file names it."""
        return self.in_attachment(route[-1]).under(route[:-1]) if route else self

    def is_in(self, route: Route) -> bool:
        """Whether it names a part of that member, and not of one of its attachments."""
        return self.attachments == route

    @property
    def local(self) -> Reference:
        """The reference as the attachment that holds the part names it."""
        return Reference(self.rpartition("/")[2])

    @property
    def attachments(self) -> Route:
        """The numbers of the attachments that lead to the part, outermost first."""
        return tuple(int(step.partition(":")[2]) for step in self.split("/")[:-1])

    @property
    def kind(self) -> PartKind:
        return PartKind(self.rpartition("/")[2].partition(":")[0])

    @property
    def number(self) -> int | None:
        return None if self.kind is PartKind.DOCUMENT else int(self.rpartition(":")[2])

    @property
    def label(self) -> str:
        """In a reader's words: `Page 3`, `Attachment 2, sheet 1`."""
        steps = [f"{_ATTACHMENT} {number}" for number in self.attachments]
        if self.number is not None:
            steps.append(f"{self.kind} {self.number}")
        return ", ".join(steps).capitalize() or "The document"


DOCUMENT = Reference(PartKind.DOCUMENT.value)
# A new warning has this until the pipeline gives it the reference of its page or block.
UNPLACED = Reference()


def route_label(route: Route) -> str:
    """`2.1` for the first attachment of the second."""
    return ".".join(map(str, route))


def page_reference(number: int) -> Reference:
    return Reference.to(PartKind.PAGE, number)
