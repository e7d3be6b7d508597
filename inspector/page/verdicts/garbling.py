"""The fonts of one page: which are garbled, and what the others' text looks like."""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from inspector.formats.pdf.reading.evidence import Evidence
from inspector.formats.pdf.reading.passages import Passage, font_name, text_of
from inspector.model import Layer
from inspector.model.reasons.pages import Garbled, Unchecked
from inspector.page.content import FontAnswer, FontUse, FontVerdict
from inspector.page.verdicts.fonts import not_verified
from inspector.page.verdicts.unmapped import is_otherwise_sound, is_symbol_font, lacks_map, unmapped_share
from inspector.text.plausibility import ENOUGH, looks_like_language
from inspector.text.scripts import LATIN, script_of
from inspector.text.vocabulary import vocabulary

_SHORTEST, _TITLE = 3, 40  # Characters: fewer are a symbol, and more that have hardly any letters are a table.
_FIGURES = re.compile(r"[-+(]?\d[-\d.,:/%)]*")


class JudgedFont(NamedTuple):
    use: FontUse
    indexes: list[int]  # Of its passages.
    finding: FontAnswer | None
    partly: bool = False  # Only its words without a map are garbled.


def by_font(passages: Sequence[Passage], number: int) -> dict[str, list[int]]:
    """The indexes of the passages that are seen, under the key of their font."""
    fonts = defaultdict(list)
    for index, passage in enumerate(passages):
        if passage.span.layer is Layer.BODY:
            fonts[f"OCR layer of page {number}" if passage.transcript else passage.font].append(index)
    return fonts


def _start_of(passages: Sequence[Passage]) -> str:
    lengths = itertools.accumulate((len(passage.span.text) for passage in passages), initial=0)
    return text_of(passages[: sum(1 for _ in itertools.takewhile(ENOUGH.__gt__, lengths))])


def _is_odd(text: str) -> bool:
    """Whether a page's only text is worth a look although it is short."""
    if not text.isascii() and sum(map(str.isalpha, text)) > _SHORTEST:
        return not vocabulary(text).known
    odd = any(len(set(word)) > _SHORTEST and not _FIGURES.fullmatch(word) for word in text.split())
    return odd and len(text) < _TITLE and not vocabulary(text).known


def _unverified(transcript: str) -> FontAnswer | None:
    """Unseen text that no recogniser reads is taken for an OCR layer on trust."""
    from inspector.ocr.recognisers import readable_scripts

    script = script_of(transcript) or LATIN
    return None if script in readable_scripts() else not_verified(script, Unchecked.NO_RECOGNISER)


def judge_fonts(
    passages: Sequence[Passage], evidence: Evidence, number: int, answers: Mapping[str, FontAnswer]
) -> Iterator[JudgedFont]:
    fonts = by_font(passages, number)
    facts = evidence.font_facts([key for key, indexes in fonts.items() if not passages[indexes[0]].transcript])
    for key, indexes in fonts.items():
        own = [passages[index] for index in indexes]
        if lacks_map(own, evidence):
            whose = "The OCR layer" if own[0].transcript else f"The font {font_name(key)}"
            message = f"{whose} does not say which letters it shows, so they come out as nonsense."
            use = FontUse(key, FontVerdict.GARBLED, facts.get(key))
            yield JudgedFont(
                use, indexes, FontAnswer(FontVerdict.GARBLED, Garbled.NO_UNICODE_MAP, message), is_otherwise_sound(own)
            )
        elif key in answers or is_symbol_font(key):
            finding = answers.get(key)
            yield JudgedFont(
                FontUse(key, finding.verdict if finding else FontVerdict.OK, facts.get(key)), indexes, finding
            )
        else:
            text = _start_of(own)
            language = looks_like_language(text)
            if language is None and (own[0].transcript or (len(fonts) == 1 and _is_odd(text))):
                language = False
            use = FontUse(key, FontVerdict.OK, facts.get(key), language, "" if language else text)
            yield JudgedFont(use, indexes, _unverified(text) if own[0].transcript else None)


def with_garbled(passages: Sequence[Passage], fonts: Sequence[JudgedFont]) -> list[Passage]:
    """The passages, with the text of garbled fonts in its layer."""
    pieces = [[passage] for passage in passages]
    for _, indexes, finding, partly in fonts:
        if finding and finding.verdict is FontVerdict.GARBLED:
            for index in indexes:
                cut = passages[index].words() if partly and unmapped_share(passages[index].span.text) else pieces[index]
                pieces[index] = [
                    one
                    if partly and not unmapped_share(one.span.text)
                    else one.moved_to(Layer.GARBLED, finding.message)
                    for one in cut
                ]
    return list(itertools.chain.from_iterable(pieces))
