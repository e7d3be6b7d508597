"""Remedies in the window's words. They are written for the commands, so some name an option."""

from __future__ import annotations

import re

from inspector.model import DocumentExtractionError

_WITHOUT_OPTIONS = {
    r" with --(max-[a-z-]+|timeout)| \(--render\)": "",
    r"use --render": "run the page in a browser",
    r"again with --encoding utf-8": "again as UTF-8, under Tools > Text encoding",
    r"with --encoding": "under Tools > Text encoding",
    r"Give its password with --password or INSPECTOR_PASSWORD": "Open it on its own, and type its password",
}


def plain_remedy(remedy: str) -> str:
    for option, words in _WITHOUT_OPTIONS.items() if "--" in remedy else ():
        remedy = re.sub(option, words, remedy)
    return remedy


def error_text(error: DocumentExtractionError) -> str:
    return f"{error.message} {plain_remedy(error.remedy)}".rstrip()
