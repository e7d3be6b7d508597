"""Text that was decoded wrongly before it reached the file, or whose characters were lost."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from inspector.checks.excerpts import Excerpt, batches
from inspector.model import Code, DocumentWarning, warn
from inspector.model.cleaning import clean
from inspector.model.phrases import quote
from inspector.text.scripts import PRIVATE_USE_RANGES

_BATCH = 50_000  # Characters that are screened at once.
# This many warnings show that the whole file is affected, and more would add nothing.
_MOST_WARNINGS = 200
# After this many matches in a block have proved healthy, the rest are taken to be healthy too.
_MOST_DOUBTS = 5
_SHOWN = 40  # Characters of a finding in its message.
_REMEDY = "Get a fresh copy of the file, or convert it again from its source with the right encoding."
_WRONG_PAGE = "looks like text that was read in the wrong code page"
_LONGEST_MATCH = 1000  # Characters of a match that are examined.
# By chance, under a third of the bytes of Chinese or Japanese text are valid UTF-8, and seldom eight characters.
_VALID_SHARE, _FEWEST_HAN = 0.75, 8
# Words have this many different letters, and repeat some. A list of accented letters repeats none.
_FEWEST_DISTINCT, _MOST_DISTINCT_SHARE = 6, 0.85
_MOST_ICONS = 4  # Different private-use characters in a row of icons.
_CYRILLIC, _HAN = b"\xd0\xd1", bytes(range(0xE4, 0xEA))


class Symptom(NamedTuple):
    leads: bytes  # It is looked for only where the text, as UTF-8, has one of these bytes.
    pattern: str
    explain: Callable[[str], str | None]  # Given the words around a match; None where they are healthy after all.
    in_pages: bool = True  # False if, on pages, the font checks find the same fault with better evidence.


def _misread_pattern(code_page: str, alone: bytes, paired: bytes) -> str:
    """A pattern that finds UTF-8 which was read in this code page.

    A character whose lead byte is in `alone` is a symptom by itself, as is a dash or a quotation mark. One whose lead
    byte is in `paired` counts only if another follows. Other lead bytes give letters that healthy text has too.
    """

    def one_of(values: bytes | range) -> str:
        # Windows reads the bytes that its code pages lack as control characters, and some programs read all so.
        own = bytes(values).decode(code_page, "ignore")
        return f"[{re.escape(own + ''.join(chr(value) for value in values if value < 0xA0))}]"

    tail, triple, punctuation = one_of(range(0x80, 0xC0)), bytes(range(0xE0, 0xEE)) if alone else b"", b"\xe2"
    character = f"(?:{one_of(paired)}|{one_of(triple or paired)}{tail}){tail}"
    # All endings follow the same two bytes, because a pattern that starts with a set is ten times as quick.
    endings = [
        f"(?<={one_of(punctuation)}{one_of(range(0x80, 0x81))}){tail}",
        f"(?<={one_of(paired)}.){character}",
        f"{tail}{character}",
    ]
    if alone:
        # A word in capitals can end in such a letter, before a closing mark.
        endings.append(f"(?<={one_of(alone)}.)(?<![A-Z].[”’»…–—®™\xa0])")
    return f"{one_of(alone + paired + triple + punctuation)}{tail}(?:{'|'.join(endings)})"


def _misread(words: str) -> str | None:
    import ftfy

    mended = ftfy.fix_encoding(words)
    return None if mended == words else f"is UTF-8 that was misread: it should be {quote(clean(mended), _SHOWN)}"


def _misread_as_han(words: str) -> str | None:
    for code_page in ("gbk", "cp932"):
        data = words.encode(code_page, "ignore")
        mended = "".join(re.findall("[\u3000-\u9fff]", data.decode(errors="ignore")))
        if len(mended) >= _FEWEST_HAN and len(mended.encode()) >= _VALID_SHARE * len(data):
            return f"is UTF-8 that was misread: it should be {quote(mended, _SHOWN)}"
    return None


def _not_an_alphabet(words: str) -> str | None:
    """Rules out a list of accented letters and a row of ornaments."""
    letters = [letter for letter in words if letter.isalpha() and not letter.isascii()]
    return _WRONG_PAGE if _FEWEST_DISTINCT <= len(set(letters)) <= _MOST_DISTINCT_SHARE * len(letters) else None


@functools.cache
def _symptoms() -> list[Symptom]:
    latin, others = b"\xc2\xc3\xc4\xc5", b"\xce\xcf\xd0\xd1\xd7\xd8\xd9"
    sign = "[ЁЄЇЎҐ¤¦®¬╒-╬]"
    private = f"[{PRIVATE_USE_RANGES}]"
    return [
        Symptom(b"\xc3", _misread_pattern("cp1252", latin, others), _misread),
        Symptom(b"\xc4", _misread_pattern("cp1250", latin[1:], others), _misread),
        Symptom(b"\xd0", _misread_pattern("cp1251", b"", b"\xd0\xd1"), _misread),
        Symptom(b"\x9a", r"[‚√](?:(?<=‚)Ä|(?<=[a-z]√)[©®†°≥±ßº∂§ü≠∫¢™´])", _misread),
        # Cyrillic in UTF-8 as Mac Roman or DOS Cyrillic, which ftfy does not know.
        Symptom(b"\x93", r"–(?:[\xa1-\xff∞≤≥∂∑∏π∫Ω][–—]){3}", lambda _: _WRONG_PAGE),
        Symptom(b"\x95", r"╨(?:[А-п░▒▓│┤╡╢╖╕╣║╗╝╜╛┐][╨╤]){3}", lambda _: _WRONG_PAGE),
        Symptom(b"\x93\x9c", r"[Γ├](?:(?<=Γ)Ç|(?<=[a-z]├)[⌐¿áí│▒º╝╢ñƒ¡║])", _misread),
        Symptom(_HAN, r"(?m)^[^\n\u3000-\u9fff]*+[\u3000-\u9fff][^\x00-\x7f]{11}", _misread_as_han),
        # Cyrillic, Greek, Hebrew or Chinese as Western European: whole words of accented letters.
        Symptom(b"\xc3", r"[\xa1-\xff][\xa1-\xff]{4}[\xa1-\xff ,.]{10,}", _not_an_alphabet),
        # KOI8 and Windows Cyrillic have their cases the other way round, so a word starts with its only small letter.
        Symptom(_CYRILLIC, r"[А-Я](?<=\b[а-я].)[А-Я]{3,}(?: [А-Я]+){2}", lambda _: _WRONG_PAGE),
        # DOS Cyrillic and the others put frames and signs among the letters.
        Symptom(_CYRILLIC, f"{sign}(?<=[а-я].)[а-я](?:.{{0,20}}?[а-я]{sign}[а-я]){{2}}", lambda _: _WRONG_PAGE),
        Symptom(b"\xef", r"\ufffd(?:(?<=\w.)\w|\ufffd\ufffd|.{0,80}?\ufffd)", lambda _: "has lost characters", False),
        Symptom(b"?", r"\?\?\?+,? \?+,? \?\?\?", lambda _: "has question marks in place of its letters", False),
        Symptom(b"(", r"\(cid:\d+\) ?\(cid:\d+\)", lambda _: "has a font's glyph numbers in place of its letters"),
        # Icon fonts put a few of them side by side.
        Symptom(b"\xee\xef\xf3\xf4", f"{private}{{3}}(?: ?{private}){{7,}}", _private, False),
    ]


def _private(words: str) -> str | None:
    return (
        "is in private-use characters, which mean nothing without their font" if len(set(words)) > _MOST_ICONS else None
    )


def _warning(excerpt: Excerpt, symptoms: Sequence[Symptom]) -> DocumentWarning | None:
    text = excerpt.text
    for symptom in symptoms:
        for match in itertools.islice(re.finditer(symptom.pattern, text), _MOST_DOUBTS):
            early = max(match.start() - _SHOWN // 2, 0)
            start = max(text.rfind(" ", early, match.start()), text.rfind("\n", early, match.start()), early - 1) + 1
            stop = text.find(" ", start + _SHOWN, start + 2 * _SHOWN)
            words = text[
                start : max(stop if stop > 0 else start + 2 * _SHOWN, min(match.end(), start + _LONGEST_MATCH))
            ]
            if explanation := symptom.explain(words):
                matches = re.finditer(symptom.pattern, text) if excerpt.block.page else ()
                boxes = dict.fromkeys(box for found in matches for box in excerpt.boxes(*found.span()))
                message = f"{quote(clean(words), _SHOWN)} {explanation}."
                return warn(Code.GARBLED_TEXT, message, remedy=_REMEDY, boxes=boxes, block=excerpt.block.id)
    return None


def garbled_text(texts: Sequence[Excerpt]) -> Iterator[DocumentWarning]:
    """A warning for each block that shows a symptom."""
    return itertools.islice(_warnings(texts), _MOST_WARNINGS)


def _warnings(texts: Sequence[Excerpt]) -> Iterator[DocumentWarning]:
    for batch in batches(texts, _BATCH):
        whole = "\n".join([excerpt.text for excerpt in batch])
        data, paged = whole.encode(errors="ignore"), batch[0].block.page is not None
        shown = [
            symptom
            for symptom in _symptoms()
            if (symptom.in_pages or not paged)
            and any(lead in data for lead in symptom.leads)
            and re.search(symptom.pattern, whole)
        ]
        if shown:
            yield from filter(None, (_warning(excerpt, shown) for excerpt in batch))
