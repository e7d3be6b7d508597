"""The actions that the window suggests for a warning or an error, as buttons in the banner and in the text."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from inspector.gui.state.session import Session
from inspector.intake import is_url
from inspector.model import (
    Code,
    DocumentWarning,
    ExtractionCancelledError,
    Layer,
    Ocr,
    UnsupportedDocumentFormatError,
)
from inspector.model.phrases import count
from inspector.model.references import PartKind
from inspector.workers import WorkerKilledError

# One click should be enough for most files that are past a limit.
_RAISE_FACTOR = 4


class SuggestedAction(NamedTuple):
    label: str
    action: Callable[[], object]


def raise_limit(session: Session, name: str) -> SuggestedAction:
    limits = session.options.limits
    higher = replace(limits, **{name: getattr(limits, name) * _RAISE_FACTOR})
    return SuggestedAction("Raise the limit", lambda: session.reload(replace(session.options, limits=higher)))


def retry_may_help(session: Session) -> bool:
    """Whether reading the file again could end otherwise. A file that changes is read again by itself."""
    error = session.error
    if error is None or isinstance(error, ExtractionCancelledError | WorkerKilledError):
        return True
    return is_url(session.path or "") and not isinstance(error, UnsupportedDocumentFormatError)


def suggestion_for(session: Session, warning: DocumentWarning) -> SuggestedAction | None:
    """The button beside a warning in the text."""
    contents = session.contents
    if not contents or not session.ready:
        return None
    part = contents.positions.get(warning.reference)
    page = None if part is None else contents.page(part)
    if warning.code is Code.NEEDS_JAVASCRIPT and not session.options.render:
        return SuggestedAction("Run in a browser", lambda: session.reload(replace(session.options, render=True)))
    if (
        warning.code is Code.TEXT_IN_IMAGE
        and warning.reference.kind is not PartKind.PAGE
        and session.options.ocr is Ocr.NEVER
    ):
        return SuggestedAction("Recognise pictures", lambda: session.reload(replace(session.options, ocr=Ocr.AUTO)))
    if warning.code is Code.EARLIER_VERSION and session.loader:
        secrets = functools.partial(session.loader.extraction.earlier_secrets, warning.reference.attachments)
        return SuggestedAction("Reveal", lambda: session.earlier_text_revealed.emit(secrets()))
    if not page or part is None:
        return None
    if warning.needs_ocr and not page.recognised:
        return SuggestedAction("Recognise", lambda: session.recognise([contents.parts[part].reference]))
    runs = (run for block in contents.parts[part].blocks for run in block.runs)
    if warning.code is Code.TEXT_RECOGNISED and any(run.layer is Layer.GARBLED for run in runs):
        label = "Show recognised" if session.shows_original(part) else "Show original"
        return SuggestedAction(label, lambda: session.toggle_original(part))
    return None


def suggested_recognition(session: Session) -> SuggestedAction | None:
    """The action that recognises the untrusted pages or, if there are none, the pictures of text."""
    contents = session.contents
    if not contents or not session.ready:
        return None
    if pages := contents.unrecognised:
        return SuggestedAction(f"Recognise {count(len(pages), 'page')}", lambda: session.recognise(pages))
    picture = contents.first_warnings.get(Code.TEXT_IN_IMAGE)
    return suggestion_for(session, picture) if picture and picture.reference.kind is not PartKind.PAGE else None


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
        return SuggestedAction("Read again", session.reload) if retry_may_help(session) else None
    if (failure := contents.document.error) and failure.limit:
        return raise_limit(session, failure.limit)
    scripted = contents.first_warnings.get(Code.NEEDS_JAVASCRIPT)
    return (suggestion_for(session, scripted) if scripted else None) or suggested_recognition(session)
