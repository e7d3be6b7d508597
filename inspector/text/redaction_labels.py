"""Tells the labels and the typed bars that people put in the place of words which they take out."""

from __future__ import annotations

from inspector.model.lazy_patterns import lazy_pattern

BLOCK_CHARACTERS = "█▉▊▇▆▓■▮◼⬛"  # A row of these looks like a bar.
_LABEL = lazy_pattern(
    r"(?i:\b(?:redacted|withheld|censored|geschwärzt|caviardé|expurgé|omissis|gelakt)\b|[\[(<]\w* ?removed[\])>])"
    r"|(?m:^)[\[( ]*b\)? ?\(\d\)|X{4}|█{2}"
)
# Where there is a bar already, the start of a word is enough, and so are crosses or no letters at all.
_ON_A_BAR = r"redact|withh[eo]ld|censor|confidential|removed|geschwärzt|caviard|expurg|omissis|gelakt|^\W*x*\W*$"
_BAR_LABEL = lazy_pattern(rf"(?i:{_ON_A_BAR}|classified|privileged|\(b\) ?\(\d\))")
_PLACEHOLDER = lazy_pattern(rf"(?i:\W*(?:{_ON_A_BAR}|deleted|name\W*$))")
_LONGEST_LABEL = 6  # Words. More are a sentence that only mentions a redaction.


def has_redaction_label(text: str) -> bool:
    return bool(_LABEL.search(text))


def is_redaction_label(text: str) -> bool:
    """Whether the text alone says so, without a bar behind it."""
    return len(text.split()) <= _LONGEST_LABEL and has_redaction_label(text)


def is_bar_label(text: str) -> bool:
    """Whether a shape with this text on it may be hiding something. A shape with other words is there to be read."""
    return bool(_BAR_LABEL.search(text))


def is_placeholder(text: str) -> bool:
    """Whether a text that is stored for a bar only stands in for the removed words, and so gives nothing away."""
    return bool(_PLACEHOLDER.match(text))
