"""Superscripts and subscripts in plain text, written so that their figures never fuse with their neighbours.

Figures and signs take Unicode's forms: 10⁶, H₂O, $500¹. Letters stay as they are: 1st, Mme, Vmax. What mixes the two
has no Unicode form and is written as in a formula: x^(n+1), a_(i2). So is a letter that is a number's exponent: 2^n,
and a note's letter after a word: Total^a.
"""

from __future__ import annotations

from inspector.model.lazy_patterns import lazy_pattern

_PLAIN = "0123456789+-=()−–‐"
RAISED_FIGURES, LOWERED_FIGURES = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_RAISED = str.maketrans(_PLAIN, RAISED_FIGURES + "⁺⁻⁼⁽⁾⁻⁻⁻")
_LOWERED = str.maketrans(_PLAIN, LOWERED_FIGURES + "₊₋₌₍₎₋₋₋")
_LEVELLED = str.maketrans(RAISED_FIGURES + "⁺⁻⁼⁽⁾" + LOWERED_FIGURES + "₊₋₌₍₎", "0123456789+-=()" * 2)

_FIGURE_OR_SIGN = lazy_pattern(r"[\d+=−]|^[-–]")
_BRACKETED = lazy_pattern(r"\[[^][]*\]")  # A citation such as [12], which its brackets keep apart already.
_ORDINAL_LETTERS = "aeoªºèéйяе"  # The endings of one letter, as in 2e and 1o.
_NOTE_LETTERS = lazy_pattern(r"[a-z](?:, ?[a-z])*[, ]*")
_WORD_END = lazy_pattern(r"[^\W\d_]{4}$")  # A raised letter after fewer letters is part of a name or an abbreviation.


def is_note_letter(text: str) -> bool:
    """Whether a superscript may be the mark of a note, such as `a` or `b,c`."""
    return bool(_NOTE_LETTERS.fullmatch(text))


def raised(text: str, before: str) -> str:
    """A whole superscript as plain text. `before` is the text that precedes it in its paragraph, or the end of that."""
    if is_note_letter(text) and before[-1:].islower() and _WORD_END.search(before):
        return "^" + text
    return _shifted(text, before, _RAISED, "^")


def lowered(text: str, before: str) -> str:
    """A whole subscript as plain text. `before` is as for `raised`."""
    return _shifted(text, before, _LOWERED, "_")


def levelled(text: str) -> str:
    """The text with ordinary figures and signs in place of raised and lowered ones."""
    return text.translate(_LEVELLED)


def _shifted(text: str, before: str, forms: dict[int, int], operator: str) -> str:
    core = text.strip()
    if _BRACKETED.fullmatch(core):
        return text
    has_figures = bool(_FIGURE_OR_SIGN.search(core))
    nested = has_figures and levelled(core) != core
    if not nested and not any(char.isalpha() or (char.isdecimal() and not char.isascii()) for char in core):
        return text.translate(forms) if has_figures else text
    if has_figures and before:
        return text.replace(core, f"{operator}({core})", 1)
    if len(text.rstrip()) == 1 and before[-1:].isdecimal() and core not in _ORDINAL_LETTERS:
        return operator + text
    return text
