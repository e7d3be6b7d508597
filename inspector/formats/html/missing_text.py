"""Warnings about what is not in the file, because a script, a font or another file supplies it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from inspector.formats.html.elements import has_ancestor, self_and_ancestors
from inspector.formats.html.known_producers import APP_CONTAINERS
from inspector.formats.html.structure.blocks import HtmlBlock
from inspector.formats.html.structure.frames import FRAME_TAGS, Frames
from inspector.formats.html.structure.inline import PRIVATE_USE
from inspector.formats.html.structure.walker import DomWalker
from inspector.formats.html.tree import HtmlTree
from inspector.model import DOCUMENT, Code, DocumentWarning, Layer, Severity, warn
from inspector.model.phrases import quote
from inspector.model.reasons.visibility import Unverified
from inspector.model.reasons.web import GarbledWebText, UnreadWebPart

_LONGEST_NOTICE = 200  # In characters. A page with no more text may be only a notice that stands in for the content.
_ASKS_FOR_SCRIPTS = re.compile(r"javascript|^\W*(?:loading|please wait)\b", re.IGNORECASE)
_MOST_NAMED = 5  # Sites link dozens of style sheets.
_SAVE_REMEDY = "Save the complete page from a browser, and check that file."
_PRIVATE_IN_WORD = re.compile(
    rf"{PRIVATE_USE.pattern}{{2}}|\w{PRIVATE_USE.pattern}\w|\d{PRIVATE_USE.pattern}|{PRIVATE_USE.pattern}\d"
)
_DOCUMENT_ADDRESS = re.compile(r"\.(?:pdf|docx?|odt|rtf|txt)(?:$|[?#])", re.IGNORECASE)


def missing_text_warnings(
    tree: HtmlTree, blocks: Sequence[HtmlBlock], rendered: bool, walker: DomWalker
) -> Iterator[DocumentWarning]:
    notice = _short_content(blocks)
    yield from _embedded_files(tree, walker.frames, little_text=notice is not None)
    if notice is not None and not walker.pictures and tree.root.find(".//img[@src]") is not None:
        reason = UnreadWebPart.PICTURE
        yield warn(Code.NOT_VERIFIED, reason.sentence, reason=reason, remedy=_SAVE_REMEDY, reference=DOCUMENT)
    if tree.has_guessed_parts:
        reason = UnreadWebPart.STREAMING_SCRIPT
        yield warn(
            Code.NOT_VERIFIED,
            reason.sentence,
            reason=reason,
            severity=Severity.WARNING,
            remedy=_SAVE_REMEDY,
            reference=DOCUMENT,
        )
    if notice is not None and tree.scripted and not rendered and _is_app_shell(tree, blocks, notice):
        yield warn(
            Code.NEEDS_JAVASCRIPT, "The page is an empty shell: a script would supply its text.", reference=DOCUMENT
        )


def unchecked_style_warnings(walker: DomWalker, rendered: bool) -> Iterator[DocumentWarning]:
    """About styles that may hide text, but could not be applied."""
    if (sheets := list(dict.fromkeys(walker.missing_sheets))) and not rendered:
        # An address's query may hold a key, so only the file is named.
        names = [quote(re.split("[?#]", sheet)[0].rstrip("/").rpartition("/")[2]) for sheet in sheets[:_MOST_NAMED]]
        more = f" and {len(sheets) - len(names):,} more" if len(sheets) > len(names) else ""
        reason = UnreadWebPart.STYLE_SHEET
        message = f"{reason.sentence.removesuffix('.')}: {', '.join(names)}{more}."
        yield warn(Code.NOT_VERIFIED, message, reason=reason, remedy=_SAVE_REMEDY, reference=DOCUMENT)
    for doubt in filter(walker.doubts.__contains__, Unverified):
        yield warn(Code.NOT_VERIFIED, doubt.sentence, reason=doubt, severity=Severity.WARNING, reference=DOCUMENT)


def private_use_warnings(one: HtmlBlock) -> Iterator[DocumentWarning]:
    """A few among words are mostly icons. Where they stand for letters or figures, the text is wrong."""
    if all(run.text.isascii() for run in one.block.runs) or not (found := PRIVATE_USE.search(text := _body_text(one))):
        return
    reason = GarbledWebText.PRIVATE_USE
    message = f"{reason.sentence.removesuffix('.')}: {quote(text[text.rfind(' ', 0, found.start()) + 1 :])}"
    severity = Severity.WARNING if _PRIVATE_IN_WORD.search(text) else Severity.INFO
    yield warn(Code.GARBLED_TEXT, message, reason=reason, severity=severity, remedy="Compare it with the page by eye.")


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


def _embedded_files(tree: HtmlTree, frames: Frames, little_text: bool) -> Iterator[DocumentWarning]:
    """An embedded document is always reported. Other frames are a mere note, unless the page has little text."""
    if frames.skipped:
        reason = UnreadWebPart.EMBEDDED_PAGE
        yield warn(Code.UNREAD_CONTENT, reason.sentence, reason=reason, reference=DOCUMENT)
    others = 0
    for frame in tree.root.iter(*FRAME_TAGS):
        if frame in frames.read:
            continue
        address = frame.get("src") or frame.get("data") or ""
        stored = address.lower().startswith(("data:", "cid:")) and not address.lower().startswith("data:image")
        may_be_content = address and not has_ancestor(frame, "noscript")  # Those are trackers.
        if stored or _DOCUMENT_ADDRESS.search(address) or (little_text and may_be_content):
            reason = UnreadWebPart.EMBEDDED_FILE
            message = f"{reason.sentence.removesuffix('.')}: {quote(address)}."
            yield warn(Code.UNREAD_CONTENT, message, reason=reason, remedy="Open that file itself.", reference=DOCUMENT)
        elif may_be_content and frame.tag == "iframe" and not address.lower().startswith(("about:", "javascript:")):
            others += 1
    if others and not frames.skipped:
        reason = UnreadWebPart.EMBEDDED_PAGE
        yield warn(
            Code.UNREAD_CONTENT,
            reason.sentence,
            reason=reason,
            severity=Severity.INFO,
            remedy=_SAVE_REMEDY,
            reference=DOCUMENT,
        )


def _is_app_shell(tree: HtmlTree, blocks: Sequence[HtmlBlock], notice: str) -> bool:
    """Whether a page with little text waits for a script: it is blank, has an empty container, or says so."""
    if not any(_body_text(block).strip() for block in blocks):
        return True
    if any(not container.text_content().strip() for container in tree.css(f"main, {APP_CONTAINERS}")):
        return True
    notices = [notice, *(one.text_content() for one in tree.root.iter("noscript"))]
    return any(map(_ASKS_FOR_SCRIPTS.search, notices))
