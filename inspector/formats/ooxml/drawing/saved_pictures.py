"""Hands out the pictures of a workbook or a presentation, by the keys of their blocks."""

from __future__ import annotations

import io
from functools import lru_cache

from inspector.formats.ooxml.drawing.pictures import VIEW_SEPARATOR, stored_picture
from inspector.formats.ooxml.encryption import decrypted
from inspector.formats.ooxml.package import Package, UnpackBudget
from inspector.intake import Source
from inspector.model import Options


@lru_cache(maxsize=1)
def _open_package(source: Source, options: Options) -> Package:
    """Pictures are asked for one by one, so the package stays open. It is in memory, so the file can be deleted."""
    file = decrypted(source.path, options.password) or io.BytesIO(source.path.read_bytes())
    return Package(file, UnpackBudget(options.limits), source.path.parent)


def picture(source: Source, options: Options, key: str) -> tuple[bytes, str]:
    name, _, view = key.partition(VIEW_SEPARATOR)
    return stored_picture(_open_package(source, options), name, view)
