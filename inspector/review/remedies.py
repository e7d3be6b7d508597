"""Remedies in the words of the window and its hand-over. They are written for the commands, so some name an option."""

from __future__ import annotations

import re

_WINDOW_WORDING = {
    r" with --(max-[a-z-]+|timeout)| \(--render\)": "",
    r"use --render": "run the page in a browser",
    r"again with --encoding utf-8": "again as UTF-8, under Tools > Text encoding",
    r"with --encoding": "under Tools > Text encoding",
    r"Give its password with --password or INSPECTOR_PASSWORD": "Open it on its own, and type its password",
    r"Save a fresh copy with Save As": "Save a repaired copy",
}


def plain_remedy(remedy: str) -> str:
    for pattern, words in _WINDOW_WORDING.items():
        remedy = re.sub(pattern, words, remedy)
    return remedy
