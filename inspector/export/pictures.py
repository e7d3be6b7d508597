"""Saving a document's embedded pictures."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from inspector.export.files import write_file
from inspector.model import Block, DocumentExtractionError, ExtractedDocument

_EXTENSION = re.compile(r"\.[a-z0-9]{1,5}")


def save_pictures(
    document: ExtractedDocument, folder: Path, fetch: Callable[[str], tuple[bytes, str]]
) -> Iterator[tuple[Block, Path | DocumentExtractionError]]:
    """Yield each picture's block with its file, or with the error that kept it from being read.

    A file is named after the first block that shows it. Names from the document are not used, as they could be paths.
    """
    saved: dict[str, Path | DocumentExtractionError] = {}
    by_content: dict[bytes, Path] = {}
    for block in document.blocks:
        if (key := block.picture) is None:
            continue
        if key not in saved:
            try:
                content, extension = fetch(key)
            except DocumentExtractionError as error:
                saved[key] = error
            else:
                path = folder / (block.id + (extension.lower() if _EXTENSION.fullmatch(extension.lower()) else ".bin"))
                saved[key] = by_content.setdefault(hashlib.sha256(content).digest(), path)
                if saved[key] is path:
                    write_file(path, content)
        yield block, saved[key]
