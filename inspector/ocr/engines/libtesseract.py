"""The C interface of the Tesseract that is linked into PyMuPDF's library.

PyMuPDF's own OCR calls give no confidence, cannot be told that a picture is one line, and load the language anew
for each picture.
"""

from __future__ import annotations

import ctypes
import functools
import importlib.util
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_char_p, c_float, c_int, c_size_t, c_void_p
from pathlib import Path

_SIGNATURES = {
    "fz_new_context_imp": (c_void_p, c_void_p, c_void_p, c_size_t, c_char_p),
    "fz_set_leptonica_mem": (None, c_void_p),
    "fz_clear_leptonica_mem": (None, c_void_p),
    "setMsgSeverity": (c_int, c_int),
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
_ONE_AT_A_TIME = threading.Lock()
_NO_MESSAGES = 6  # Leptonica's L_SEVERITY_NONE.


@functools.cache
def library() -> ctypes.CDLL | None:
    """The library, or None where this build of PyMuPDF does not export Tesseract."""
    spec = importlib.util.find_spec("pymupdf")
    path = next(Path(spec.origin).parent.glob("libmupdf.*"), None) if spec and spec.origin else None
    try:
        loaded = ctypes.CDLL(str(path)) if path else None
    except OSError:
        return None
    if loaded is None or not all(hasattr(loaded, name) for name in _SIGNATURES):
        return None
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, arguments
    loaded.setMsgSeverity(_NO_MESSAGES)
    return loaded


@functools.cache
def _context() -> int:
    import pymupdf

    loaded = library()
    assert loaded
    return int(loaded.fz_new_context_imp(None, None, 0, pymupdf.mupdf.FZ_VERSION.encode()))


@contextmanager
def calls() -> Iterator[ctypes.CDLL]:
    """The library, ready for calls: MuPDF's build of Leptonica allocates through a MuPDF context."""
    loaded = library()
    assert loaded
    with _ONE_AT_A_TIME:
        loaded.fz_set_leptonica_mem(_context())
        try:
            yield loaded
        finally:
            loaded.fz_clear_leptonica_mem(_context())
