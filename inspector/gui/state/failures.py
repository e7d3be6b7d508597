"""Failures in the window's words."""

from __future__ import annotations

import traceback

from inspector.model import DocumentExtractionError
from inspector.review.remedies import plain_remedy


class BackgroundTaskError(DocumentExtractionError):
    """A failure that is no fault of the document, such as a full disk."""

    remedy = ""


def reportable(error: Exception) -> DocumentExtractionError:
    """What a thread hands to the window for an exception. It has no traceback, which would keep the document alive."""
    if isinstance(error, DocumentExtractionError):
        error.__cause__ = error.__context__ = None
        return error.with_traceback(None)
    if isinstance(error, OSError | ValueError):
        return BackgroundTaskError(f"{getattr(error, 'strerror', None) or error}.")
    traceback.print_exception(error)
    return BackgroundTaskError(f"The inspector itself failed: {error!r}.", "Please report this.")


def error_text(error: DocumentExtractionError) -> str:
    return f"{error.message} {plain_remedy(error.remedy)}".rstrip()
