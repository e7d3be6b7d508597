"""The actions that the window suggests for a warning or an error, as buttons in the banner and in the text."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from inspector.gui.state.session import Session
from inspector.model import Code, DocumentWarning, Layer, Ocr, Severity
from inspector.model.phrases import count

# One click should be enough for most files that are past a limit.
_RAISE_FACTOR = 4


class SuggestedAction(NamedTuple):
    label: str
    action: Callable[[], object]


def raise_limit(session: Session, name: str) -> SuggestedAction:
    limits = session.options.limits
    higher = replace(limits, **{name: getattr(limits, name) * _RAISE_FACTOR})
    return SuggestedAction("Raise the limit", lambda: session.reload(replace(session.options, limits=higher)))


def suggestion_for(session: Session, warning: DocumentWarning) -> SuggestedAction | None:
    """The button beside a warning in the text."""
    contents = session.contents
    if not contents or not session.ready:
        return None
    part = contents.positions.get(warning.reference)
    page = None if part is None else contents.page(part)
    if warning.code is Code.NEEDS_JAVASCRIPT and not session.options.render:
        return SuggestedAction("Run in a browser", lambda: session.reload(replace(session.options, render=True)))
    if warning.code is Code.TEXT_IN_IMAGE and not contents.pages and session.options.ocr is Ocr.NEVER:
        return SuggestedAction("Recognise pictures", lambda: session.reload(replace(session.options, ocr=Ocr.AUTO)))
    if not page or part is None:
        return None
    if warning.needs_ocr and not page.recognised:
        return SuggestedAction("Recognise", lambda: session.recognise([page.number]))
    runs = (run for block in contents.parts[part].blocks for run in block.runs)
    if warning.code is Code.TEXT_RECOGNISED and any(run.layer is Layer.GARBLED for run in runs):
        label = "Show recognised" if page.number in session.view_options.originals else "Show original"
        return SuggestedAction(label, lambda: session.toggle_original(page.number))
    return None


def suggested_recognition(session: Session) -> SuggestedAction | None:
    """The action that recognises the untrusted pages or, if there are none, the pictures of text."""
    contents = session.contents
    if not contents or not session.ready:
        return None
    pictures = [warning for warning in contents.warnings if warning.code is Code.TEXT_IN_IMAGE]
    if not contents.pages:
        return suggestion_for(session, pictures[0]) if pictures else None
    warned = {contents.positions.get(one.reference, 0) for one in pictures if one.severity is not Severity.INFO}
    pages = contents.untrusted or [contents.pages[at].number for at in warned if not contents.pages[at].recognised]
    return (
        SuggestedAction(f"Recognise {count(len(pages), 'page')}", lambda: session.recognise(pages)) if pages else None
    )


def next_step(session: Session) -> SuggestedAction | None:
    """The banner's button, unless all that is left is to look at the warnings."""
    contents = session.contents
    if session.progress:
        return SuggestedAction("Cancel", session.cancel)
    if session.error and session.error.limit:
        return raise_limit(session, session.error.limit)
    if session.selector_failed:
        return None
    if not contents or session.error:
        return SuggestedAction("Read again", session.reload)
    if (failure := contents.document.error) and failure.limit:
        return raise_limit(session, failure.limit)
    scripted = (warning for warning in contents.warnings if warning.code is Code.NEEDS_JAVASCRIPT)
    return next((suggestion_for(session, warning) for warning in scripted), None) or suggested_recognition(session)
