"""The namespace of PresentationML, and properties that are looked up along a chain of elements."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from inspector.formats.ooxml.compatibility import chosen_branch
from inspector.formats.ooxml.markup import MC, ON_VALUES, Element, length

P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"
# LibreOffice does not write that a text box is hidden, so it gets this name before it is converted.
HIDDEN_SHAPE_NAME = "Hidden in the OpenDocument file"


class Inherited:
    """Elements that set the same properties, the one that takes precedence first."""

    def __init__(self, elements: Iterable[Element | None]) -> None:
        self.elements = [element for element in elements if element is not None]

    def get(self, name: str) -> str | None:
        for element in self.elements:
            if (value := element.get(name)) is not None:
                return value
        return None

    def is_on(self, name: str) -> bool:
        return self.get(name) in ON_VALUES

    def points(self, name: str, default: float = 0) -> float:
        found = length(self.get(name))
        return default if found is None else found

    def child(self, *tags: str) -> Element | None:
        """The first child with one of these tags, which exclude each other."""
        for element in self.elements:
            for child in element.iterchildren(*tags):
                return child
        return None

    def below(self, path: str) -> Inherited:
        return Inherited(element.find(path) for element in self.elements)


def children(parent: Element) -> Iterator[Element]:
    """An element's children, with one branch in place of content that is stored twice."""
    for child in parent:
        if child.tag != MC + "AlternateContent":
            yield child
        elif (branch := chosen_branch(child)) is not None:
            yield from children(branch)
