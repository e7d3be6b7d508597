"""Failures and remedies in the window's words. Remedies are written for the commands, so some name an option."""

from __future__ import annotations

import re
import traceback

from inspector.model import DocumentExtractionError

_WINDOW_WORDING = {
    r" with --(max-[a-z-]+|timeout)| \(--render\)": "",
    r"use --render": "run the page in a browser",
    r"again with --encoding utf-8": "again as UTF-8, under Tools > Text encoding",
    r"with --encoding": "under Tools > Text encoding",
    r"Give its password with --password or INSPECTOR_PASSWORD": "Open it on its own, and type its password",
    r"Save a fresh copy with Save As": "Save a repaired copy",
}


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


def plain_remedy(remedy: str) -> str:
    for pattern, words in _WINDOW_WORDING.items():
        remedy = re.sub(pattern, words, remedy)
    return remedy


def error_text(error: DocumentExtractionError) -> str:
    return f"{error.message} {plain_remedy(error.remedy)}".rstrip()
