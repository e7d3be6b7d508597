"""Which recognisers there are, and reading one line with the right one."""

from __future__ import annotations

from collections.abc import Sequence

import cv2

from inspector.ocr.engines.pp_ocr import PpOcr
from inspector.ocr.engines.quick_tesseract import QuickTesseract
from inspector.ocr.engines.tesseract import Tesseract
from inspector.ocr.languages import SCRIPT_OF_LANGUAGE, installed_languages, readable_languages
from inspector.ocr.pixels import dark_on_light
from inspector.ocr.results import Grey, OcrLine, Recogniser
from inspector.ocr.scripts import BUNDLED
from inspector.text.scripts import CYRILLIC, HAN, LATIN

# A recogniser reaches this on clear text in its own script, and not on another script.
SURE = 0.85
# Under this, a reading is more likely nonsense than a poor reading.
CREDIBLE = 0.7
# Recognisers need paper around a line: this share of its height at the sides, and at least so many pixels.
_SIDE_MARGIN, _LEAST_MARGIN = 1 / 8, 2


def _default_languages() -> list[str]:
    """Those for which Tesseract is used when none is named. On Chinese and Japanese, PP-OCR is far more accurate."""
    installed = installed_languages()
    return [name for name, script in SCRIPT_OF_LANGUAGE.items() if name in installed and script != HAN]


def _line_recognisers() -> list[Recogniser]:
    """Those for single lines, quickest first. Tesseract's library loads sooner than onnxruntime does."""
    return [*map(Tesseract, _default_languages()), PpOcr()]


def _for_pages(language: str) -> Recogniser:
    return QuickTesseract(language) if SCRIPT_OF_LANGUAGE.get(language) in (LATIN, CYRILLIC) else Tesseract(language)


def recognisers_for(languages: Sequence[str]) -> list[Recogniser]:
    """The recognisers to choose from for a page in these languages, or in any if none is named."""
    if not (names := readable_languages(languages)):
        return [*map(_for_pages, _default_languages()), PpOcr()]
    bundled = [PpOcr()] if any(SCRIPT_OF_LANGUAGE.get(name) in BUNDLED for name in names) else []
    named = [_for_pages(name) for name in names if name in installed_languages()]
    han = [recogniser for recogniser in named if HAN in recogniser.scripts]
    return [*(recogniser for recogniser in named if recogniser not in han), *bundled, *han]


def fallback_recognisers(first: Recogniser, languages: Sequence[str]) -> list[Recogniser]:
    """The recognisers for text that the first is unsure of: the other engine, then one for each further script."""
    others: list[Recogniser] = []
    for one in sorted(recognisers_for(languages), key=lambda one: one.engine == first.engine):
        scripts = {script for known in (first, *others) for script in known.scripts}
        if (one.engine != first.engine and first.has_dictionary) or not scripts.issuperset(one.scripts):
            others.append(one)
    return others


def readable_scripts() -> set[str]:
    return {script for recogniser in _line_recognisers() for script in recogniser.scripts}


def _prepared(picture: Grey) -> Grey:
    margin = max(int(picture.shape[0] * _SIDE_MARGIN), _LEAST_MARGIN)
    return cv2.copyMakeBorder(
        dark_on_light(picture), _LEAST_MARGIN, _LEAST_MARGIN, margin, margin, cv2.BORDER_CONSTANT, value=[255]
    )


def read_line_as(picture: Grey, script: str) -> OcrLine | None:
    """What the quickest recogniser of a script makes of one upright line, however unsure it is."""
    recogniser = next((one for one in _line_recognisers() if script in one.scripts), None)
    return recogniser.read_line(_prepared(picture)) if recogniser else None


def read_line(picture: Grey, script: str | None = None) -> OcrLine | None:
    """Read one upright line, trying the expected script first. None where no recogniser reads it credibly."""
    picture, readings = _prepared(picture), []
    for recogniser in sorted(_line_recognisers(), key=lambda one: script not in one.scripts):
        if line := recogniser.read_line(picture):
            if line.confidence >= SURE:
                return line
            readings.append(line)
    credible = (line for line in readings if line.confidence >= CREDIBLE)
    return max(credible, key=lambda line: line.confidence, default=None)
