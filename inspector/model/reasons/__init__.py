"""Reason codes: why a run is in its layer, why a block has its kind, why a warning was raised.

Logic compares codes. Each code's sentence is declared beside it, and is only ever shown.
"""

from __future__ import annotations

from enum import StrEnum
from typing import Self


class Reason(StrEnum):
    """The base of the enumerations in this package. A member is `NAME = "code", "A whole sentence."`."""

    sentence: str

    def __new__(cls, code: str, sentence: str = "") -> Self:
        reason = str.__new__(cls, code)
        reason._value_, reason.sentence = code, sentence
        return reason


def explain(reason: Reason | None, detail: str | None = None) -> str | None:
    """The reason's sentence, with a detail such as an author or a style's name in brackets."""
    if reason is None:
        return None
    return f"{reason.sentence.removesuffix('.')} ({detail})." if detail else reason.sentence
