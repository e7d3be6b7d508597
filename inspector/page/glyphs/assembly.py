"""From the lines that a parser finds to lines whose words are as the page shows them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence, Set

from inspector.page.glyphs.accents import LOOSE_ACCENT, with_accents_on_letters
from inspector.page.glyphs.clusters import in_logical_order
from inspector.page.glyphs.rows import scattered_lines
from inspector.page.glyphs.runs import GlyphRun
from inspector.page.glyphs.spacing import respace
from inspector.page.glyphs.tracking import continues_title, may_have_odd_tracking, with_word_spaces
from inspector.page.glyphs.vowel_signs import with_vowel_signs_in_order
from inspector.text.scripts import SHAPED

# A font draws an ideograph and the radical that looks like it with one glyph, and its map may name the radical.
# Unicode decomposes the Kangxi radicals. Of their simplified forms, these are the ones that are words too.
_IDEOGRAPHS = {code: unicodedata.normalize("NFKC", chr(code)) for code in (0x2E9F, *range(0x2EF3, 0x2FD6))} | {
    ord(radical): ideograph
    for radical, ideograph in zip(
        "⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻲",
        "民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙亀",
        strict=True,
    )
}
_RADICAL = re.compile("[\u2e9f-\u2fd5]")
# MuPDF infers no space after the letters of Korean, Georgian and Ethiopic, or those of Vietnamese and classical Greek.
_NO_INFERRED_SPACE = re.compile("[\uac00-\ud7af]{7}|[\u10a0-\u139f\u1e00-\u1fff][^ ]")


def _with_ideographs(run: GlyphRun) -> GlyphRun:
    return run.made_of([glyph._replace(text=glyph.text.translate(_IDEOGRAPHS)) for glyph in run.glyphs()])


def _text(line: Sequence[GlyphRun]) -> str:
    return "".join([run.span.text for run in line])


def _with_whole_letters(line: list[GlyphRun]) -> list[GlyphRun]:
    text = _text(line)
    if not text.isascii() and _RADICAL.search(text):
        line = list(map(_with_ideographs, line))
    return with_accents_on_letters(line) if LOOSE_ACCENT.search(text) else line


def _spaced(line: list[GlyphRun], has_odd_gaps: bool) -> list[GlyphRun]:
    text, angle = _text(line), line[0].span.angle
    if not text.isascii() and (SHAPED.search(text) or _NO_INFERRED_SPACE.search(text)):
        return in_logical_order(line)
    if not angle % 90 and may_have_odd_tracking(text):
        line = with_word_spaces(line)
    if " " in text and (has_odd_gaps or angle or text.startswith(" ") or text.endswith("  ")):
        return respace(line)
    return line


def _join_titles(lines: list[list[GlyphRun]]) -> None:
    """Reads the words of a spaced title together, as a short word alone does not show that it is spaced."""
    start = 0
    for stop in range(1, len(lines) + 1):
        if stop == len(lines) or not continues_title(lines[stop - 1], lines[stop]):
            if stop - start > 1 and any(may_have_odd_tracking(_text(line)) for line in lines[start:stop]):
                title = with_word_spaces([run for line in lines[start:stop] for run in line])
                if _text(title).count(" ") < sum(_text(line).count(" ") for line in lines[start:stop]):
                    lines[start:stop] = [
                        [run for run in title if run.line == line[0].line] for line in lines[start:stop]
                    ]
            start = stop


def assembled(stored: Sequence[list[GlyphRun]], odd_gaps: Set[int]) -> list[GlyphRun]:
    """The runs of all lines. `odd_gaps` has the numbers of the lines with spaces that may be too narrow or wide."""
    lines = list(map(_with_whole_letters, stored))
    _join_titles(lines)
    merged = set()
    for first, *others in list(scattered_lines(lines)):
        lines[first] = in_logical_order([run for number in (first, *others) for run in lines[number]])
        merged.add(first)
        for number in others:
            lines[number] = []
    runs = [
        run
        for number, line in enumerate(lines)
        for run in (line if not line or number in merged else _spaced(line, number in odd_gaps))
    ]
    return with_vowel_signs_in_order(runs)
