"""Tells a name, an address or a number that someone noted on a redaction from the reason for that redaction."""

from __future__ import annotations

from inspector.model.lazy_patterns import lazy_pattern
from inspector.text.redaction_labels import has_redaction_label

_ADDRESS_OR_NUMBER = lazy_pattern(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+|[A-Z+(]{0,2}(?:\d[ ()-]{0,2}){8,}[A-Z]?")
_DATE = lazy_pattern(r"\d{4}-\d\d-\d\d|\d\d-\d\d-\d{4}")
_NAME_PART = lazy_pattern(r"[^\W\d_]+(?:['’-][^\W\d_]+)*[.,]?")
_PARTICLES = {"al", "bin", "da", "de", "del", "den", "der", "di", "du", "la", "le", "van", "von"}
_NAME_WORDS = range(2, 6)  # One capitalised word is more often a label than a name.
# The words of a reason for a redaction, of a kind of data, or of a bar's description. Some are only a word's start.
_DESCRIBES = lazy_pattern(
    r"(?i)\b(?:redact|remov|delet|withh[eo]ld|exempt|privi?le|priva|confiden|classif|secre|sensitiv|restrict|protect"
    r"|person|identi|inform|commerc|proprietar|secur|medic|financ|legal|attorney|counsel|deliberat|enforce|responsiv"
    r"|relevan|review|approv|address|signat|account|number|phone|contact|witness|victim|patient|client|employe|custom"
    r"|rectang|shape|image|pictur|graphic|highlight|decorat|connector|schw[aä]rz|daten|geheim|vertraul|donn[eé]es|datos)"
    r"|\b(?:names?|data|date|birth|details?|party|minor|order|seal|scope|product|section|article|rule|act|code|text|note"
    r"|box|bar|line|mark|out|not|no|to|of|the|this|only|check|done|please|pii|phi|gdpr|foia?|ssn|dob|id|key|logo)\b"
)


def personal_data(note: str) -> str | None:
    """The name, mail address or long number that is all of the note, or all of it after a label such as `Name:`."""
    text = note.rpartition(":")[2].strip(' \r\n."“”')
    if _ADDRESS_OR_NUMBER.fullmatch(text):
        return None if _DATE.fullmatch(text) else text
    words = [word for word in text.split() if word not in _PARTICLES]
    is_name = len(words) in _NAME_WORDS and all(word[0].isupper() and _NAME_PART.fullmatch(word) for word in words)
    return text if is_name and not _DESCRIBES.search(text) and not has_redaction_label(text) else None
