"""Glyphs that the file gives no letter for: they come out as U+FFFD, as controls or in private use."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from inspector.formats.pdf.reading.evidence import Evidence
from inspector.formats.pdf.reading.passages import Passage, font_name, text_of
from inspector.model import Code, DocumentWarning, Layer, Severity, warn
from inspector.model.phrases import count, quote
from inspector.text.plausibility import looks_like_language

_UNMAPPED_SET = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd\U000f0000-\U0010ffff]"
_UNMAPPED = re.compile(_UNMAPPED_SET)
# Office's fonts leave their ligatures (ti, tt, ft, tf, tti) to be read as the letters that have those glyphs' numbers.
_LIGATURE = "[ƟƩŌƞƫ](?<=[a-z].)"
_IN_WORD = re.compile(rf"{_UNMAPPED_SET}(?:(?<=[^\W\d_]{{2}}.)(?=[^\W\d_])|(?=[a-zа-я]{{2}}))|{_LIGATURE}")
# Their glyphs are not letters, so no map could give words for them.
_SYMBOLS = re.compile(
    r"symbol|(wing|web)dings|dingbat|math|awesome|icons|^icon|barcode|code\s?(39|128)|3of9|micr\b|music|chess|mt-?extra|euclid(?!.?(circ|flex|squ))"
    r"|mt(sy|mi|ex)|^(cm|lm|[tp]x|rtx|ntx|eu)b?(ex|sy|mi)|^ms[ab]m|^(line|lcircle)w?10|^xy|wasy|stmary|rsfs|esint",
    re.IGNORECASE,
)
# A font is garbled once this share of its characters, and this many, stand in words and have no Unicode value.
_UNMAPPED_SHARE, _FEWEST = 0.15, 8
_SHORTEST_WORD = 3  # Of different glyphs. Bullets stand alone, and leaders repeat one glyph.
_ALPHABET = 20  # No page has as many kinds of bullet.
_SPOILT_SHARE = 0.03  # Of a page's words. A font's ligatures spoil fewer, and a language's accented letters more.


def is_symbol_font(font: str) -> bool:
    return bool(_SYMBOLS.search(font_name(font)))


def unmapped_share(text: str) -> float:
    return (
        0 if text.isprintable() and "\ufffd" not in text else len(_UNMAPPED.findall(text)) / len(text.replace(" ", ""))
    )


def lacks_map(passages: Sequence[Passage], evidence: Evidence) -> bool:
    """Whether the font of these passages has whole words without letters."""
    text = "".join([passage.span.text for passage in passages]).replace(" ", "")
    enough = max(_UNMAPPED_SHARE * len(text), min(_FEWEST, evidence.characters / 2))
    if unmapped_share(text) * len(text) < enough or is_symbol_font(passages[0].font):
        return False
    shapes: set[int] = set()
    in_words = 0
    for word in (word for passage in passages for word in passage.words()):
        if found := len(_UNMAPPED.findall(word.span.text)):
            strokes = (evidence.stroke(glyph) for glyph in word.glyphs() if glyph.text != " ")
            own = {stroke.shape for stroke in strokes if stroke}
            shapes |= own
            in_words += found * (len(own) >= _SHORTEST_WORD)
            if in_words >= enough:
                return True
    # Some files place each letter by itself.
    return len(shapes) >= _ALPHABET and unmapped_share(text) > 1 / 3


def is_otherwise_sound(passages: Sequence[Passage]) -> bool:
    """Whether a font's other words are right, as where only its small capitals or figures lack a map."""
    return bool(
        looks_like_language(" ".join(word for word in text_of(passages).split(" ") if not _UNMAPPED.search(word)))
    )


def with_codes_for_letters(passages: list[Passage], evidence: Evidence) -> list[Passage]:
    """Fonts without a map often use ASCII's codes. Where that reading gives language, it is taken."""
    suspects = sorted({passage.font for passage in passages if "\ufffd\ufffd" in passage.span.text})
    fonts = [font for font in suspects if lacks_map([one for one in passages if one.font == font], evidence)]
    if not fonts:
        return passages
    guessed = evidence.passages(guess=True)
    texts = [text_of(passage for passage in guessed if passage.font == font) for font in fonts]
    looks = [looks_like_language(text) if unmapped_share(text) < _UNMAPPED_SHARE else False for text in texts]
    return guessed if True in looks and False not in looks else passages


def spoilt_words(passages: Sequence[Passage]) -> Iterator[DocumentWarning]:
    """A warning about words that lack a letter or two. They stay in the text, since most of each is right."""
    body = [passage for passage in passages if passage.span.layer is Layer.BODY]
    unusual = (one for one in body if not (one.span.text.isascii() and one.span.text.isprintable()))
    holders = (one for one in unusual if _IN_WORD.search(one.span.text) and not is_symbol_font(one.font))
    words = [word.span for passage in holders for word in passage.words() if _IN_WORD.search(word.span.text)]
    if words:
        example = quote(_UNMAPPED.sub("\ufffd", words[0].text))
        message = f"A letter is missing from the text layer in {count(len(words), 'word')}, as in {example}."
        many = len(words) > max(_SPOILT_SHARE * len(text_of(body).split()), 2)
        yield warn(
            Code.GARBLED_TEXT, message, severity=None if many else Severity.INFO, boxes=(one.box for one in words)
        )
