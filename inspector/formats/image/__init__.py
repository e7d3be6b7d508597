"""Picture files. Each picture is laid on a PDF page when it is needed, and read as any scan is."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inspector.formats.protocols import PageReader
    from inspector.intake import Source
    from inspector.model import Options


@functools.lru_cache(maxsize=2)
def open_pages(source: Source, options: Options) -> PageReader:
    from inspector.formats.image.reader import ImageReader

    return ImageReader(source, options)
