"""The languages of OCR, and which of them have Tesseract data here. Standard library only."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from inspector.model import DocumentReadError
from inspector.ocr.engines.libtesseract import installation_folders, library
from inspector.ocr.scripts import BUNDLED
from inspector.text.scripts import CYRILLIC, GREEK, HAN, LATIN

# Where Debian, Fedora, Arch, Homebrew and conda put the data, under their prefixes.
_PREFIXES = sys.prefix, "/usr", "/usr/local", "/opt/homebrew"
_FOLDERS = "share/tesseract-ocr/*/tessdata", "share/tesseract/tessdata", "share/tessdata"
# Tesseract's name for each language, after its ISO 639-1 code; within a script, the commoner languages come first.
_LANGUAGES = {
    LATIN: "en:eng de:deu fr:fra es:spa pt:por it:ita nl:nld pl:pol tr:tur vi:vie id:ind cs:ces sv:swe ro:ron hu:hun "
    "da:dan fi:fin no:nor sk:slk hr:hrv sl:slv lt:lit lv:lav et:est ca:cat eu:eus gl:glg is:isl ga:gle cy:cym sq:sqi "
    "ms:msa sw:swa af:afr az:aze uz:uzb bs:bos mt:mlt tl:fil la:lat",
    CYRILLIC: "ru:rus uk:ukr bg:bul sr:srp be:bel mk:mkd kk:kaz ky:kir mn:mon tg:tgk tt:tat",
    HAN: "zh:chi_sim zh-tw:chi_tra ja:jpn",
    GREEK: "el:ell",
    "Arabic": "ar:ara fa:fas ur:urd ps:pus",
    "Hangul": "ko:kor",
    "Devanagari": "hi:hin mr:mar ne:nep sa:san",
    "Hebrew": "he:heb yi:yid",
    "Thai": "th:tha",
    "Bengali": "bn:ben as:asm",
    "Tamil": "ta:tam",
    "Telugu": "te:tel",
    "Kannada": "kn:kan",
    "Malayalam": "ml:mal",
    "Gujarati": "gu:guj",
    "Gurmukhi": "pa:pan",
    "Sinhala": "si:sin",
    "Armenian": "hy:hye",
    "Georgian": "ka:kat",
    "Ethiopic": "am:amh ti:tir",
    "Khmer": "km:khm",
    "Lao": "lo:lao",
    "Myanmar": "my:mya",
    "Tibetan": "bo:bod",
}
_ROWS = [(*pair.split(":"), script) for script, pairs in _LANGUAGES.items() for pair in pairs.split()]
SCRIPT_OF_LANGUAGE = {name: script for _, name, script in _ROWS}
_NAMES = {code: name for code, name, _ in _ROWS} | {
    **dict.fromkeys(["zh-hant", "zh-hk", "chi-tra"], "chi_tra"),
    **dict.fromkeys(["zho", "chi"], "chi_sim"),
    "nb": "nor",
}
_NO_TESSERACT = (
    "Scripts other than Latin, Chinese and Japanese need Tesseract, which this build of PyMuPDF does not export. "
    "Install Tesseract 5 (on Windows, with its 64-bit installer), and its data for the language."
)


def _name(given: str) -> str:
    """Tesseract's name for `ru`, `ru-RU` or `rus`. A name that is not known here may be that of custom data."""
    code = given.lower().replace("_", "-")
    if code in SCRIPT_OF_LANGUAGE:
        return code
    return _NAMES.get(code) or _NAMES.get(code.partition("-")[0], given)


def how_to_install(name: str | None = None) -> str:
    """How to make this language readable here. Without a name, advice for lines in an unknown language."""
    if not library():
        return _NO_TESSERACT
    if sys.platform == "win32":
        which = f"'{name}'" if name else "the language, if they are printed in another one"
        return f"Run Tesseract's installer again, and under 'Additional language data' choose {which}."
    if name is None:
        lacking = [f"tesseract-ocr-{one}" for one in ("rus", "ara") if one not in installed_languages()]
        examples = f", such as {' or '.join(lacking)} on Debian and Ubuntu" if lacking else ""
        return f"If they are printed in another language, install Tesseract's data for it{examples}."
    package = f"tesseract-ocr-{name.replace('_', '-')}"
    return f"Install {package} (Debian, Ubuntu), or put {name}.traineddata in a folder that TESSDATA_PREFIX names."


def data_folder() -> Path | None:
    named = os.environ.get("TESSDATA_PREFIX")
    return Path(named) if named else _system_folder()


@functools.cache
def _system_folder() -> Path | None:
    prefixes = [prefix for prefix in map(Path, _PREFIXES) if prefix.is_absolute()]
    found = [path for prefix in prefixes for name in _FOLDERS for path in sorted(prefix.glob(name), reverse=True)]
    found += [folder / "tessdata" for folder in installation_folders()]
    return next((path for path in found if any(path.glob("*.traineddata"))), None)


def installed_languages() -> set[str]:
    folder = data_folder()
    names = {path.stem for path in folder.glob("*.traineddata")} - {"osd", "equ"} if folder else set()
    return names if names and library() else set()


def readable_codes() -> list[str]:
    """The ISO 639-1 codes of the languages that can be read here."""
    installed = installed_languages()
    return [code for code, name, script in _ROWS if script in BUNDLED or name in installed]


def readable_languages(given: Iterable[str]) -> list[str]:
    """Tesseract's names for these languages, or an error for one that cannot be read here."""
    names = list(dict.fromkeys(map(_name, given)))
    for name in names:
        if SCRIPT_OF_LANGUAGE.get(name) in BUNDLED or name in installed_languages():
            continue
        if name in SCRIPT_OF_LANGUAGE:
            lacking = (
                f"data for '{name}' is not installed" if library() else f"engine, which '{name}' needs, is missing"
            )
            raise DocumentReadError(f"Tesseract's {lacking}.", how_to_install(name))
        known = ", ".join(sorted({"eng", "chi_sim", *installed_languages()}))
        raise DocumentReadError(f"'{name}' is not a language that OCR knows.", f"Name one such as {known}.")
    return names
