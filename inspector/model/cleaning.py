"""Normalisation of characters, for all formats. White space between runs is settled in `joining`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from inspector.model.blocks import Block, BlockKind, Run

_LIGATURES = "".join(map(chr, [*range(0xFB00, 0xFB07), *range(0xFB13, 0xFB18)]))
_REPLACEMENTS = {
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\xa0\u2007\u202f", " "),
    **dict.fromkeys("\ufeff\xad\u200b\u2060", ""),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in _LIGATURES},
}
_REPLACED = re.compile(f"[{''.join(_REPLACEMENTS)}]")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]+")
_TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*[mK]")  # As in a saved log.
_SURROGATES = re.compile(r"[\ud800-\udfff]")
_BREAK_AT_SOFT_HYPHEN = re.compile(r"(?<=\w)\xad\n(?=\w)")
_BREAK_AT_HYPHEN = re.compile(r"(?<=[^\W\d_]{2})[-‐]\n[ \t]*(?=([^\W\d_]))")
_EMPTY_LINES = re.compile(r"\n{3,}")

# A black flag with a region's code in tags is an emoji, such as Scotland's flag (UTS 51, annex C).
_FLAG = r"\U0001f3f4[\U000e0061-\U000e007a]{2}[\U000e0030-\U000e0039\U000e0061-\U000e007a]{1,4}\U000e007f"
TAGS = re.compile(rf"{_FLAG}|([\U000e0000-\U000e007f]+)")
OVERRIDE = re.compile(r"[\u202d\u202e]([^\u202a-\u202e\n]*)\u202c?")
SMUGGLED = re.compile(r"[\u202d\u202e\U000e0000-\U000e007f]")


def _drop_controls(match: re.Match[str]) -> str:
    """Nothing, or a space where the controls were all that kept two words apart."""
    text, start, end = match.string, match.start(), match.end()
    return " " if start and end < len(text) and not text[start - 1].isspace() and text[end].isalnum() else ""


def _join_lower_case(match: re.Match[str]) -> str:
    return "" if match[1].islower() else match[0]


def remove_smuggled(text: str) -> str:
    """The text without direction overrides and invisible tag characters."""
    if not SMUGGLED.search(text):
        return text
    return TAGS.sub(lambda match: "" if match[1] else match[0], OVERRIDE.sub(r"\1", text))


def clean(text: str, *, code: bool = False, fold: bool = False, join_hyphens: bool = False) -> str:
    """Normalise one stretch of text. Its ends are left alone, as is the white space of code."""
    if not text.isprintable():
        text = _BREAK_AT_SOFT_HYPHEN.sub("", text.replace("\r\n", "\n")) if "\xad" in text else text
        text = _REPLACED.sub(lambda match: _REPLACEMENTS[match[0]], text.replace("\r\n", "\n"))
        if not text.isascii():
            text = _SURROGATES.sub("\ufffd", remove_smuggled(text))
        text = _CONTROLS.sub(_drop_controls, _TERMINAL_COLOURS.sub("", text))
    elif not text.isascii():
        text = _REPLACED.sub(lambda match: _REPLACEMENTS[match[0]], text)
    text = unicodedata.normalize("NFKC" if fold else "NFC", text)
    if "\n" in text and not code:
        *lines, last = text.split("\n")
        text = _EMPTY_LINES.sub("\n\n", "\n".join([*map(str.rstrip, lines), last]))
        if join_hyphens:
            text = _BREAK_AT_HYPHEN.sub(_join_lower_case, text)
    return text


def _keep_marks_with_letters(runs: list[Run]) -> None:
    """Move a run's leading combining marks to the run before it, so that NFC can compose them."""
    last = None
    for index, run in enumerate(runs):
        marks = next((at for at, mark in enumerate(run.text) if not unicodedata.combining(mark)), len(run.text))
        if marks and last is not None and (before := runs[last]).layer is run.layer:
            text = unicodedata.normalize("NFC", before.text + run.text[:marks])
            runs[last] = before._replace(text=text, original=before.raw)
            runs[index] = run._replace(text=run.text[marks:], original=run.raw)
        if runs[index].text:
            last = index


def clean_block(block: Block, *, fold: bool = False, join_hyphens: bool = False) -> Block:
    """The block with its runs normalised."""
    whole = "".join([run.text for run in block.runs])
    if whole.isascii() and whole.isprintable():
        return block
    code = block.kind is BlockKind.CODE

    def clean_runs(runs: Sequence[Run]) -> list[Run]:
        cleaned = []
        for run in runs:
            text = clean(run.text, code=code, fold=fold, join_hyphens=join_hyphens)
            cleaned.append(run if text == run.text else run._replace(text=text, original=run.raw))
        if any(run.text and unicodedata.combining(run.text[0]) for run in cleaned[1:]):
            _keep_marks_with_letters(cleaned)
        return cleaned

    block = block.map_runs(clean_runs)
    return block._replace(title=clean(block.title, fold=fold).strip()) if block.title else block
