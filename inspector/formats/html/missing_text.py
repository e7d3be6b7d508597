"""Warnings about text that is not in the file, because a script or another file supplies it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from inspector.formats.html.elements import has_ancestor, self_and_ancestors
from inspector.formats.html.known_producers import APP_CONTAINERS
from inspector.formats.html.structure.blocks import HtmlBlock
from inspector.formats.html.tree import HtmlTree
from inspector.model import DOCUMENT, Code, DocumentWarning, Layer, warn
from inspector.model.phrases import quote
from inspector.model.reasons.web import UnreadWebPart

_LONGEST_NOTICE = 200  # In characters. A page with no more text may be only a notice that stands in for the content.
_ASKS_FOR_SCRIPTS = re.compile(r"javascript|^\W*(?:loading|please wait)\b", re.IGNORECASE)
_DOCUMENT_ADDRESS = re.compile(r"\.(?:pdf|docx?|odt|rtf|txt)(?:$|[?#])", re.IGNORECASE)


def missing_text_warnings(tree: HtmlTree, blocks: Sequence[HtmlBlock], rendered: bool) -> Iterator[DocumentWarning]:
    notice = _short_content(blocks)
    yield from _embedded_files(tree, little_text=notice is not None)
    if notice is not None and tree.scripted and not rendered and _is_app_shell(tree, blocks, notice):
        yield warn(
            Code.NEEDS_JAVASCRIPT, "The page is an empty shell: a script would supply its text.", reference=DOCUMENT
        )


def _body_text(one: HtmlBlock) -> str:
    return "".join(run.text for run in one.block.runs if run.layer is Layer.BODY)


def _short_content(blocks: Sequence[HtmlBlock]) -> str | None:
    """The page's text outside its navigation and footer, or None if that is longer than a notice."""
    text = ""
    for block in blocks:
        own = _body_text(block)
        if own and {"nav", "footer"}.isdisjoint(one.tag for one in self_and_ancestors(block.element)):
            text += own
        if len(text) > _LONGEST_NOTICE:
            return None
    return text


def _embedded_files(tree: HtmlTree, little_text: bool) -> Iterator[DocumentWarning]:
    """An embedded document is always reported. Any other frame is reported only if the page has little text."""
    for frame in tree.root.iter("frame", "iframe", "object", "embed"):
        address = frame.get("src") or frame.get("data") or ""
        may_be_content = (address or frame.get("srcdoc")) and not has_ancestor(frame, "noscript")  # Those are trackers.
        if _DOCUMENT_ADDRESS.search(address) or (little_text and may_be_content):
            reason = UnreadWebPart.EMBEDDED_FILE if address else UnreadWebPart.EMBEDDED_PAGE
            message = f"{reason.sentence.removesuffix('.')}: {quote(address)}." if address else reason.sentence
            yield warn(Code.UNREAD_CONTENT, message, reason=reason, remedy="Open that file itself.", reference=DOCUMENT)


def _is_app_shell(tree: HtmlTree, blocks: Sequence[HtmlBlock], notice: str) -> bool:
    """Whether a page with little text waits for a script: it is blank, has an empty container, or says so."""
    if not any(_body_text(block).strip() for block in blocks):
        return True
    if any(not container.text_content().strip() for container in tree.css(f"main, {APP_CONTAINERS}")):
        return True
    notices = [notice, *(one.text_content() for one in tree.root.iter("noscript"))]
    return any(map(_ASKS_FOR_SCRIPTS.search, notices))
