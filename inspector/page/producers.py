"""The table of known producers: everything that the engine knows about particular programs and font families.

A rule that names a program or a font belongs here. Each entry is a regular expression, or empty.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from inspector.model.lazy_patterns import lazy_pattern


class Producer(NamedTuple):
    name: str
    slug: str = ""  # What it prints in the margin, such as a file name or a job number.
    placeholder: str = ""  # The start of a prompt in its templates.
    symbol_fonts: str = ""  # The names of its fonts whose glyphs are not letters.
    drawing_fonts: str = ""  # Those of them whose glyphs are pieces of the lines and arrows of a diagram.
    bold_fonts: str = ""
    italic_fonts: str = ""
    monospace_fonts: str = ""
    math_fonts: str = ""  # Those in which it sets formulas.
    tick_fonts: str = ""  # Those in which any glyph inside a check box is a tick.
    false_ligatures: str = ""  # The letters that come out in place of its ligatures.
    settings_files: str = ""  # The names of the files that it attaches for its own use.


PRODUCERS = (
    Producer(
        "Many programs",
        slug=r"\.(eps|pdf|sgm|xml)\b|\d:\d\d|(powered|created|generated|produced) (by|with)",
        placeholder="lorem ipsum",
        symbol_fonts=r"symbol|dingbat|math|icons|^icon|barcode|code\s?(39|128)|3of9|micr\b|music|chess",
        bold_fonts=r"bold|black|heavy|demi(?!light)|-medi(?!um)|[-,.](bd|b|bi)$",
        italic_fonts=r"ital|obli|slant|-(bold|semibold|light)?it$|[.-]b?i$",
        monospace_fonts=r"mono(?!type)|courier|consol|menlo|typewriter|nimbusmon",
        math_fonts="math|symbol|stix(?!two-?text|(general)?-?(regular|bold)?$)",
        tick_fonts="dingbats|zadb|wingdings|opensymbol",
    ),
    Producer("InDesign, FrameMaker, PageMaker and Illustrator", slug=r"\.(indd|indb|fm|p65|pmd|ai)\b"),
    Producer("QuarkXPress, CorelDRAW and 3B2", slug=r"\.(qx[dp]|cdr|3d)\b"),
    Producer("US Government Publishing Office", slug=r"\b(Jkt|Frm|Fmt|Sfmt) \d|on DSK\w+"),
    Producer("US Internal Revenue Service", slug=r"The type and rule above prints on all proofs.*before printing"),
    Producer(
        "Microsoft Office",
        slug=r"\.docx?\b",
        placeholder=r"click to (edit|add)|(second|third|fourth|fifth) level$",
        symbol_fonts=r"(wing|web)dings",
        # Its fonts do not map ti, tt, ft, tf and tti, so they are read as the letters with those glyphs' numbers.
        false_ligatures="[ƟƩŌƞƫ]",
    ),
    Producer(
        "MathType and MathTime",
        symbol_fonts=r"mt-?extra|euclid(?!.?(circ|flex|squ))|mt(sy|mi|ex)",
        math_fonts="mt(mi|sy|ex)|mt-?extra",
    ),
    Producer("Acrobat, Distiller and PDFMaker", settings_files=r"\.(joboptions|pdx|sequ|kfp)$"),
    Producer("Prepress programs", settings_files=r"\.(icc|icm|jdf|pjtf|ppd|ppp|prst|csf|epr)$"),
    Producer("Content Credentials", settings_files=r"\.c2pa$|^content credentials$"),
    Producer("Font Awesome", symbol_fonts="awesome"),
    Producer(
        "TeX",
        symbol_fonts=r"^(cm|lm|[tp]x|rtx|ntx|eu)b?(ex|sy|mi)|^ms[ab]m|^(line|lcircle)w?10|^xy|wasy|stmary|rsfs|esint",
        drawing_fonts=r"^(line|lcircle)w?10|^xy",
        bold_fonts=r"^(cm|ec|sf)(ss)?bx|^cmb\d|^cmmib",
        italic_fonts=r"^(cm|ec|sf)(bx)?(ti|sl)|^cmmi|^cmitt",
        monospace_fonts=r"^(cm|ec|sf|tx)(i|sl)?tt",
        math_fonts="cm(mi|sy|ex)|msbm|[tp]x(mi|sy|ex)",
    ),
)


def _any_of(patterns: Iterable[str], flags: int = re.IGNORECASE) -> re.Pattern[str]:
    return lazy_pattern("|".join(filter(None, patterns)), flags)


SLUG = _any_of(producer.slug for producer in PRODUCERS)
PLACEHOLDER = _any_of(producer.placeholder for producer in PRODUCERS)
SYMBOL_FONT = _any_of(producer.symbol_fonts for producer in PRODUCERS)
DRAWING_FONT = _any_of(producer.drawing_fonts for producer in PRODUCERS)
BOLD_FONT = _any_of(producer.bold_fonts for producer in PRODUCERS)
ITALIC_FONT = _any_of(producer.italic_fonts for producer in PRODUCERS)
MONOSPACE_FONT = _any_of(producer.monospace_fonts for producer in PRODUCERS)
MATH_FONT = _any_of(producer.math_fonts for producer in PRODUCERS)
TICK_FONT = _any_of(producer.tick_fonts for producer in PRODUCERS)
SETTINGS_FILE = _any_of(producer.settings_files for producer in PRODUCERS)
FALSE_LIGATURE = _any_of((producer.false_ligatures for producer in PRODUCERS), re.NOFLAG)
