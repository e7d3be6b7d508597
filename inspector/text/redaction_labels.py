"""Tells the labels and the typed bars that people put in the place of words which they take out."""

from __future__ import annotations

from inspector.text.lazy_patterns import lazy_pattern

BLOCK_CHARACTERS = "█▉▊▇▆▓■▮◼⬛"  # A row of these looks like a bar.
_LABEL = lazy_pattern(
    r"(?i:\b(?:redacted|withheld|censored|geschwärzt|caviardé|expurgé|omissis|gelakt)\b|[\[(<]\w* ?removed[\])>])"
    r"|(?m:^)[\[( ]*b\)? ?\(\d\)|X{4}|█{2}"
)
_LONGEST_LABEL = 6  # Words. More are a sentence that only mentions a redaction.


def has_redaction_label(text: str) -> bool:
    return bool(_LABEL.search(text))


def is_redaction_label(text: str) -> bool:
    """Whether the text alone says so, without a bar behind it."""
    return len(text.split()) <= _LONGEST_LABEL and has_redaction_label(text)
