"""pypdf, the second opinion on a damaged file. It is imported only when it is asked."""

from __future__ import annotations

import functools
import io
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pypdf


def _open(file: Path | bytes, password: str | None) -> pypdf.PdfReader:
    import logging

    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    reader = pypdf.PdfReader(io.BytesIO(file) if isinstance(file, bytes) else file)
    if reader.is_encrypted:
        reader.decrypt(password or "")
    return reader


def rebuilt(file: Path, password: str | None) -> bytes | None:
    """The file as pypdf writes it anew, if it finds any pages."""
    import pypdf

    written = io.BytesIO()
    try:
        writer = pypdf.PdfWriter(clone_from=_open(file, password))
        writer.write(written)
        return written.getvalue() if writer.pages else None
    except Exception:  # On damaged files it raises built-in errors of every kind besides its own.
        return None


class SecondReader:
    def __init__(self, file: Path | bytes, password: str | None) -> None:
        self._file, self._password = file, password

    @functools.cached_property
    def _reader(self) -> pypdf.PdfReader | None:
        try:
            return _open(self._file, self._password)
        except Exception:  # As in `rebuilt`.
            return None

    def text(self, number: int) -> str | None:
        """A page's text with whatever is hidden or redacted in it; None if pypdf fails too."""
        try:
            return self._reader.pages[number - 1].extract_text() if self._reader else None
        except Exception:  # As in `rebuilt`.
            return None

    def page_count(self) -> int | None:
        try:
            return len(self._reader.pages) if self._reader else None
        except Exception:  # As in `rebuilt`.
            return None
