"""Tesseract, for the languages whose data is installed."""

from __future__ import annotations

import atexit
import ctypes
import functools
import locale
import os
import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np

from inspector.model import Box, DocumentReadError
from inspector.ocr.engines.libtesseract import calls
from inspector.ocr.languages import SCRIPT_OF_LANGUAGE, data_folder
from inspector.ocr.results import Grey, OcrLine, OcrWord
from inspector.text.scripts import GREEK, script_of

_LSTM_ONLY = 1
_ONE_LINE = 7  # A page segmentation mode.
_LINE, _WORD = 2, 3  # An iterator's levels.
# Tesseract confidently puts such signs for letters that its language lacks, so their words lose confidence.
_MISSHAPEN = re.compile(r"[^\W\d_][!|$][^\W\d_]|[А-я]\d[а-я]")
_MISSHAPEN_FACTOR = 0.5
_RESOLUTION = 300  # In dpi. Without one, Tesseract guesses and complains.
_ENGINES_LOCK = threading.Lock()
_LOADING_LOCK = threading.Lock()  # Some of the variables that a new engine sets are shared by all engines.


def shape_factor(word: str) -> float:
    """What a word's confidence is multiplied by."""
    return _MISSHAPEN_FACTOR if _MISSHAPEN.search(word) else 1


def _spellings(folder: Path | None) -> list[bytes]:
    """On Windows, a build of Tesseract may read a path as UTF-8 or in the system's code page."""
    path = os.fspath(folder or "")
    return list(dict.fromkeys([os.fsencode(path), path.encode(locale.getencoding(), "replace")]))


@functools.cache
def _idle_engines(folder: Path | None, language: str) -> list[int]:
    return []


@contextmanager
def _engine(folder: Path | None, language: str) -> Iterator[int]:
    """An engine that no other thread is using."""
    with _ENGINES_LOCK:
        idle = _idle_engines(folder, language)
        engine = idle.pop() if idle else None
    engine = engine or _new_engine(folder, language)
    try:
        yield engine
    finally:
        idle.append(engine)


def _new_engine(folder: Path | None, language: str) -> int:
    with _LOADING_LOCK, calls() as api:
        engine: int = api.TessBaseAPICreate()
        api.TessBaseAPISetVariable(engine, b"debug_file", os.devnull.encode())
        failed = all(api.TessBaseAPIInit2(engine, path, language.encode(), _LSTM_ONLY) for path in _spellings(folder))
        # Pictures come dark on light; the retry in negative would double the cost of every doubtful line.
        api.TessBaseAPISetVariable(engine, b"tessedit_do_invert", b"0")
        api.TessBaseAPISetVariable(engine, b"preserve_interword_spaces", b"1")
        # The search for typewriter spacing takes time, and this engine finds the spaces by itself.
        api.TessBaseAPISetVariable(engine, b"textord_all_prop", b"1")
        api.TessBaseAPISetPageSegMode(engine, _ONE_LINE)
    atexit.register(_delete, engine, api)
    if failed:
        raise DocumentReadError(f"Tesseract's data for '{language}' is damaged.", f"Install it again in {folder}.")
    return engine


def _delete(engine: int, api: ctypes.CDLL) -> None:
    """Tesseract reports engines that are left at exit as leaks."""
    with calls(api):
        api.TessBaseAPIDelete(engine)


def _text(api: ctypes.CDLL, cursor: int, level: int) -> str:
    pointer = api.TessResultIteratorGetUTF8Text(cursor, level)
    text = ctypes.string_at(pointer).decode(errors="replace").strip() if pointer else ""
    api.TessDeleteText(pointer)
    return text


def _words(api: ctypes.CDLL, cursor: int) -> Iterator[OcrWord]:
    # Tesseract cuts CJK and Thai text into words with no space between them. The line's text has the true spaces.
    rest, more = _text(api, cursor, _LINE), True
    # In right-to-left lines it puts those spaces one word off.
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in rest)
    while more:
        if text := _text(api, cursor, _WORD):
            corners = [ctypes.c_int() for _ in range(4)]
            api.TessPageIteratorBoundingBox(cursor, _WORD, *map(ctypes.byref, corners))
            confidence = api.TessResultIteratorConfidence(cursor, _WORD) / 100
            confidence *= shape_factor(text)
            known = bool(api.TessResultIteratorWordIsFromDictionary(cursor))
            _, found, rest = rest.partition(text)
            space = " " if rest[:1].isspace() or not found or right_to_left else ""
            text = text.replace("\N{MICRO SIGN}", "μ") if script_of(text) == GREEK else text
            yield OcrWord(text + space, Box(*(corner.value for corner in corners)), confidence, known)
        more = api.TessResultIteratorNext(cursor, _WORD)


@dataclass(frozen=True)
class Tesseract:
    language: str
    engine: ClassVar[str] = "Tesseract"
    has_dictionary: ClassVar[bool] = True

    @property
    def scripts(self) -> list[str]:
        return [SCRIPT_OF_LANGUAGE.get(self.language, self.language)]

    def read_line(self, picture: Grey) -> OcrLine | None:
        pixels = np.ascontiguousarray(picture)
        height, width = pixels.shape
        with _engine(data_folder(), self.language) as engine, calls() as api:
            api.TessBaseAPISetImage(engine, pixels.ctypes.data, width, height, 1, width)
            api.TessBaseAPISetSourceResolution(engine, _RESOLUTION)
            cursor = None if api.TessBaseAPIRecognize(engine, None) else api.TessBaseAPIGetIterator(engine)
            words = list(_words(api, cursor)) if cursor else []
            api.TessResultIteratorDelete(cursor)
            api.TessBaseAPIClear(engine)
        return OcrLine(tuple(words), self.engine) if words else None
