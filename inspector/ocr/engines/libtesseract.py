"""The C interface of the Tesseract that is linked into PyMuPDF's library, or else of an installed one.

PyMuPDF's own OCR calls give no confidence, cannot be told that a picture is one line, and load the language anew
for each picture. Its library for Windows does not export Tesseract.
"""

from __future__ import annotations

import ctypes
import functools
import importlib.util
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from ctypes import c_char_p, c_float, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

from inspector.programs import find_executable, windows_folders

_MUPDF_SIGNATURES = {
    "fz_new_context_imp": (c_void_p, c_void_p, c_void_p, c_size_t, c_char_p),
    "fz_set_leptonica_mem": (None, c_void_p),
    "fz_clear_leptonica_mem": (None, c_void_p),
    "setMsgSeverity": (c_int, c_int),
}
_SIGNATURES = {
    "TessBaseAPICreate": (c_void_p,),
    "TessBaseAPIDelete": (None, c_void_p),
    "TessBaseAPIInit2": (c_int, c_void_p, c_char_p, c_char_p, c_int),
    "TessBaseAPISetVariable": (c_int, c_void_p, c_char_p, c_char_p),
    "TessBaseAPISetPageSegMode": (None, c_void_p, c_int),
    "TessBaseAPISetImage": (None, c_void_p, c_void_p, c_int, c_int, c_int, c_int),
    "TessBaseAPISetSourceResolution": (None, c_void_p, c_int),
    "TessBaseAPIRecognize": (c_int, c_void_p, c_void_p),
    "TessBaseAPIClear": (None, c_void_p),
    "TessBaseAPIGetIterator": (c_void_p, c_void_p),
    "TessResultIteratorDelete": (None, c_void_p),
    "TessResultIteratorNext": (c_int, c_void_p, c_int),
    "TessResultIteratorGetUTF8Text": (c_void_p, c_void_p, c_int),
    "TessResultIteratorConfidence": (c_float, c_void_p, c_int),
    "TessResultIteratorWordIsFromDictionary": (c_int, c_void_p),
    "TessPageIteratorBoundingBox": (c_int, c_void_p, c_int, c_void_p, c_void_p, c_void_p, c_void_p),
    "TessDeleteText": (None, c_void_p),
}
_LINUX_LIBRARY = "libtesseract.so.5"
_NO_MESSAGES = 6  # Leptonica's L_SEVERITY_NONE.


def _load(file: str, signatures: Mapping[str, tuple[Any, ...]]) -> ctypes.CDLL | None:
    """None unless the library loads and has all these functions. Windows finds what it needs in its own folder."""
    try:
        loaded = ctypes.CDLL(file)
    except OSError:
        return None
    if not all(hasattr(loaded, name) for name in signatures):
        return None
    for name, (result, *arguments) in signatures.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, arguments
    return loaded


@functools.cache
def _built_in() -> ctypes.CDLL | None:
    spec = importlib.util.find_spec("pymupdf")
    path = next(Path(spec.origin).parent.glob("libmupdf.*"), None) if spec and spec.origin else None
    if loaded := _load(str(path), _MUPDF_SIGNATURES | _SIGNATURES) if path else None:
        loaded.setMsgSeverity(_NO_MESSAGES)
    return loaded


def installation_folders() -> list[Path]:
    """Where Tesseract's program may be installed. On Windows its library and `tessdata` lie beside it."""
    on_path = find_executable(["tesseract"])
    return [*([Path(on_path).resolve().parent] if on_path else []), *windows_folders("Tesseract-OCR")]


@functools.cache
def _installed() -> ctypes.CDLL | None:
    files = [file for folder in installation_folders() for file in sorted(folder.glob("*tesseract*.dll"), reverse=True)]
    names = [_LINUX_LIBRARY] if sys.platform == "linux" else []
    return next((loaded for file in (*map(str, files), *names) if (loaded := _load(file, _SIGNATURES))), None)


def library() -> ctypes.CDLL | None:
    """None where PyMuPDF does not export Tesseract, and none is installed."""
    return _built_in() or _installed()


@functools.cache
def _context() -> int:
    import pymupdf

    loaded = _built_in()
    assert loaded
    return int(loaded.fz_new_context_imp(None, None, 0, pymupdf.mupdf.FZ_VERSION.encode()))


class _LeptonicaMemory:
    """MuPDF's build of Leptonica allocates through a MuPDF context. It is set while any thread is in a call."""

    def __init__(self) -> None:
        self._lock, self._users = threading.Lock(), 0

    @contextmanager
    def lent(self, loaded: ctypes.CDLL) -> Iterator[None]:
        with self._lock:
            if not self._users:
                loaded.fz_set_leptonica_mem(_context())
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    loaded.fz_clear_leptonica_mem(_context())


_MEMORY = _LeptonicaMemory()


@contextmanager
def calls(loaded: ctypes.CDLL | None = None) -> Iterator[ctypes.CDLL]:
    """The library, ready for calls. Threads may call it at once, each with an engine of its own."""
    loaded = loaded or library()
    assert loaded
    with _MEMORY.lent(loaded) if hasattr(loaded, "fz_set_leptonica_mem") else nullcontext():
        yield loaded
