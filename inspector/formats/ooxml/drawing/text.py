"""The text of DrawingML shapes (ECMA-376 part 1, 21.1)."""

from __future__ import annotations

from inspector.formats.ooxml.markup import A, Element


def drawing_text(element: Element) -> str:
    """The DrawingML paragraphs below an element, each on its own line."""
    lines = (
        "".join("\n" if node.tag == A + "br" else node.text or "" for node in paragraph.iter(A + "t", A + "br"))
        for paragraph in element.iter(A + "p")
    )
    return "\n".join(filter(str.strip, lines))
