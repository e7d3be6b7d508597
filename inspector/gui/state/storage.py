"""What the window keeps in the user's data folder, besides the decisions."""

from __future__ import annotations

import contextlib
import hashlib
import os
import shutil
from pathlib import Path

from inspector import __version__
from inspector.review.decisions import user_data_folder

_CATALOGUES, _RECOGNISED = "catalogues", "recognised"


def ocr_cache_folder() -> Path:
    """Each version has its own, as a newer one may read better."""
    return user_data_folder() / _RECOGNISED / __version__


def catalogue_folder(folder: Path) -> Path:
    """Where the window keeps a folder's catalogue: among the user's data, never in the folder."""
    catalogues = user_data_folder() / _CATALOGUES
    with contextlib.suppress(OSError):  # The scan says so if it cannot write there.
        catalogues.mkdir(0o700, parents=True, exist_ok=True)  # They hold the documents' text.
    return catalogues / hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]


def remove_stored_text(data: Path) -> None:
    """Delete the catalogues and the recognised text in this data folder."""
    for name in _CATALOGUES, _RECOGNISED:
        with contextlib.suppress(FileNotFoundError):
            shutil.rmtree(data / name)
