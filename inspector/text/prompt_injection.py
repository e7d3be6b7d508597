"""Orders to a language model, which are planted in unseen text for whatever reads the extracted words."""

from __future__ import annotations

import re

_ADDRESSES_MODEL = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b[^.]{0,40}\b(?:instructions|prompts?)\b"
    r"|\b(?:if you are|you are|note (?:to|for)) (?:an? |the |any )?(?:AI|LLM|(?:large )?language model)\b",
    re.IGNORECASE,
)


def addresses_model(text: str) -> bool:
    """Only the usual English phrases are known."""
    return bool(_ADDRESSES_MODEL.search(text))
