"""Normalisation of characters, for all formats. White space between runs is settled in `joining`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from inspector.model.blocks import Block, BlockKind, Run
from inspector.model.invisible_messages import CARRIERS, invisible_messages
from inspector.model.packed_tables import packed_runs, run_kinds, stored_text, with_packed

_LIGATURES = "".join(map(chr, [*range(0xFB00, 0xFB07), *range(0xFB13, 0xFB18)]))
_REPLACEMENTS = {
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\xa0\u2007\u202f", " "),
    **dict.fromkeys("\ufeff\xad\u200b\u2060", ""),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in _LIGATURES},
}
_REPLACED = re.compile(f"[{''.join(_REPLACEMENTS)}]")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]+")
# As in a saved log: colours and cursor movements, links and window titles, and the choice of a character set.
_TERMINAL_SEQUENCES = re.compile(r"\x1b(?:\[[0-?]*+[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)|\([B0])")
# A saved manual page makes a letter bold by typing it twice, and underlines it by typing it over an underscore.
_OVERSTRUCK = re.compile(r"(\S)\x08(?=\1)|_\x08")
_PAGE_AND_LINE_BREAKS = re.compile(r"[\r\v\f\x85]")
_UNSAFE_IN_OUTPUT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f](?<!\r(?=\n))")
_SURROGATES = re.compile(r"[\ud800-\udfff]")
_BREAK_AT_SOFT_HYPHEN = re.compile(r"(?<=\w)\xad\n(?=\w)")
_BREAK_AT_HYPHEN = re.compile(r"(?<=[^\W\d_]{2})[-‐]\n[ \t]*(?=([^\W\d_]))")
_EMPTY_LINES = re.compile(r"\n{3,}")
OVERRIDE = re.compile(r"[\u202d\u202e]([^\u202a-\u202e\n]*)\u202c?")
MAY_SMUGGLE = re.compile(rf"[{CARRIERS}\u202d\u202e]")


def _drop_controls(match: re.Match[str]) -> str:
    """Nothing, or a space where the controls were all that kept two words apart."""
    text, start, end = match.string, match.start(), match.end()
    return " " if start and end < len(text) and not text[start - 1].isspace() and text[end].isalnum() else ""


def _join_lower_case(match: re.Match[str]) -> str:
    return "" if match[1].islower() else match[0]


def _remove_smuggled(text: str) -> str:
    """The text without direction overrides and messages in invisible characters."""
    kept, done = [], 0
    for start, end in sorted(span for message in invisible_messages(text) for span in message.spans):
        kept.append(text[done:start])
        done = max(done, end)
    return OVERRIDE.sub(r"\1", "".join(kept) + text[done:])


def _remove_controls(text: str) -> str:
    text = _OVERSTRUCK.sub("", text) if "\b" in text else text
    return _CONTROLS.sub(_drop_controls, _TERMINAL_SEQUENCES.sub("", text))


def clean_source(text: str) -> str:
    """Markup or an address without control characters and smuggled text. All else stays as it was written."""
    if not text.isascii() and MAY_SMUGGLE.search(text):  # Each paragraph is searched on its own, as it is in the text.
        text = "\n\n".join(map(_remove_smuggled, text.split("\n\n")))
    return _remove_controls(_PAGE_AND_LINE_BREAKS.sub("\n", text))


def escape_controls(output: str) -> str:
    """Output with its control characters written as JSON writes them, so that none can command a terminal."""
    if output.isprintable():  # This is several times quicker than the search.
        return output
    return _UNSAFE_IN_OUTPUT.sub(lambda match: f"\\u{ord(match[0]):04x}", output)


def clean(text: str, *, code: bool = False, fold: bool = False, join_hyphens: bool = False) -> str:
    """Normalise one stretch of text. Its ends are left alone, as is the white space of code."""
    if not text.isascii() and MAY_SMUGGLE.search(text):
        text = _remove_smuggled(text)
    if not text.isprintable():
        text = _BREAK_AT_SOFT_HYPHEN.sub("", text.replace("\r\n", "\n")) if "\xad" in text else text
        text = _REPLACED.sub(lambda match: _REPLACEMENTS[match[0]], text.replace("\r\n", "\n"))
        text = _remove_controls(text if text.isascii() else _SURROGATES.sub("\ufffd", text))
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


def _clean_labels(run: Run) -> Run:
    """A link's address and a detail, such as an author's name, come from the document too."""
    labels = f"{run.link}{run.detail}"
    if labels.isascii() and labels.isprintable():
        return run
    return run._replace(link=run.link and clean_source(run.link), detail=run.detail and clean_source(run.detail))


def clean_block(block: Block, *, fold: bool = False, join_hyphens: bool = False) -> Block:
    """The block with its runs normalised."""
    if any((run.link or run.detail) and _clean_labels(run) != run for run in run_kinds(block)):
        block = block._replace(runs=tuple(map(_clean_labels, block.runs)))
    whole = stored_text(block)
    if whole.isascii() and whole.isprintable():
        return block
    if packed := packed_runs(block):
        if whole.isprintable() and clean(whole, fold=fold) == whole:
            return block
        texts = [one if one.isascii() and one.isprintable() else clean(one, fold=fold) for one in packed.texts()]
        return with_packed(block, packed.with_cleaned(texts))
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
    if block.marker and not block.marker.isprintable():  # A comment's marker holds its author's name.
        block = block._replace(marker=clean(block.marker, fold=fold))
    return block._replace(title=clean(block.title, fold=fold).strip()) if block.title else block
