"""Masking of redacted text, also where a link, an outline or the metadata repeats it.

Whatever writes out runs goes through here.
"""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from inspector.model.blocks import Block, Layer, Run
from inspector.model.document import ExtractedDocument

# Redacted passages by their letters and digits alone, which is how an address or a title may spell them.
Secrets = frozenset[str]

# Shorter texts turn up by chance.
_TELLING = 4
_NOT_A_LETTER = re.compile(r"[\W_]+")


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", text)).casefold()


def _is_redacted(run: Run) -> bool:
    return run.layer is Layer.REDACTED


def _has_redaction(block: Block) -> bool:
    return Layer.REDACTED in [run.layer for run in block.runs]


def secrets_of(block: Block) -> Secrets:
    """Each redacted run, and each row of them."""
    if not _has_redaction(block):
        return frozenset()
    rows = [[_letters(run.text) for run in row] for hit, row in itertools.groupby(block.runs, _is_redacted) if hit]
    return frozenset(text for row in rows for text in (*row, "".join(row)) if len(text) >= _TELLING)


def _tells(text: str | None, secrets: Secrets) -> bool:
    letters = _letters(text or "")
    return len(letters) >= _TELLING and any(secret in letters or letters in secret for secret in secrets)


def conceal(block: Block) -> Block:
    """The block with its redacted runs emptied. They keep their place and their reason."""
    if not _has_redaction(block):
        return block
    secrets = secrets_of(block)
    links = {run.link for run in block.runs if _is_redacted(run)}
    links |= {link for link in {run.link for run in block.runs} if link and _tells(unquote(link), secrets)}
    runs = (run._replace(link=None) if run.link and run.link in links else run for run in block.runs)
    runs = (run._replace(text="", original=None) if _is_redacted(run) else run for run in runs)
    return block._replace(runs=tuple(runs), title=None, fragment=None, marker=None)


def without_telling_entries(blocks: Iterable[Block], secrets: Secrets) -> Iterable[Block]:
    """Leave out the outline's entries that are printed nowhere and repeat a secret."""
    return (block for block in blocks if block.runs or not _tells(block.title, secrets)) if secrets else blocks


def without_telling_metadata(document: ExtractedDocument, secrets: Secrets) -> ExtractedDocument:
    about = document.metadata
    withheld: dict[str, Any] = {name: None for name in ("title", "author") if _tells(getattr(about, name), secrets)}
    extra = tuple((name, value) for name, value in about.extra if not _tells(value, secrets))
    return replace(document, metadata=replace(about, **withheld, extra=extra))
