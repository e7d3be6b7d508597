"""Characters that a shape cannot tell apart."""

from __future__ import annotations

import functools
import unicodedata
from collections.abc import Sequence

from inspector.text.scripts import CYRILLIC, GREEK

# The letters of other scripts that have no reference shapes of their own, under the character that has their shape.
TWINS = {
    CYRILLIC: dict(zip("ABCEHKMOPTXaceopxyËëÏïiIjJsS", "АВСЕНКМОРТХасеорхуЁёЇїіІјЈѕЅ", strict=True)),
    GREEK: dict(zip("ABEZHIKMNOPTYXoГП", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧοΓΠ", strict=True)),
}
# Greek letters that have the shape of a Cyrillic one in some fonts.
GREEK_AS_CYRILLIC = dict(zip("κπτφϕΦ", "кптффФ", strict=True))
_SAME_SHAPE = {twin: base for twins in TWINS.values() for base, twin in twins.items()} | dict(
    zip("µ∆Ω‐‑\xad‒―∙⋅∣⁄∕‚ʼȘșÐ", "μΔΩ----—··|//,’ŞşĐ", strict=True)
)
_LIGATURES = {unicodedata.normalize("NFKC", ligature): ligature for ligature in "ﬀﬁﬂﬃﬄ"}
DASHES = "-−–—"
BULLETS = "•●▪■□○◦◆◇❖▲△▼▽▶►▷◀★☆❑♦➔➢➤"
TICKS = "✓✔✗✘"
_BOXES = "☐☑☒"
# In some fonts, each character of a group looks like the others.
_GROUPS = (
    *("Il1|ıι!", "ijíìīıî", "0OoΘθØø∅○◦°º˚", "3Ззэ", "gq9д", "gд∂", "aα", "vνυ", "uυи", "nηп", "mт", "pρ", "yγУ"),
    *("kκк", "xχ×✗✘", "wω", "Bβßв", "6бδ", "εϵ∈єЄ", "Σ∑", "П∏πп", "Δ△", "Λ∧^ˆЛл", "V∨v", "U∪", "Φφϕфψ", "Tτт", "Hн"),
    *("Mм", "bьЬ", "Wш", "lℓ", "f∫", "/l", "J]", "rг", "ªa", "ςζ", "Y¥", "\\¥", "Đð"),
    *("гī", "пū", "тш", "йŭ"),  # Serbian, Macedonian and Bulgarian type has forms of its own.
    *(DASHES + "_¯|", "'’‘′´`,¸", '"”“″„', ".·•●▪■◆♦", "*∗★", "~∼˜", "<‹⟨(", ">›⟩)", "«≪", "»≫", "≤⩽", "≥⩾"),
    *("≈≅≃", "→➔", "▶►➤➢", "-~", "✓✔√", "□☐❑", "○◦●•", "+†", "[(", "])", "ˇ˘", "®©", "…."),
)
# The characters of these groups mean the same, so the nearest shape may be taken for any of them.
_SYNONYMS = (
    *("•●", "▪■", "○◦", "□☐❑", "✓✔", "✗✘", "→➔", "➢➤", "▶►", "*∗"),
    *("≤⩽", "≥⩾", "~∼", "φϕ", "εϵ", "Σ∑", "'’′", '"”″', "°º˚", "×✕", "(❨❪", ")❩❫", "+✛✚"),
)


# Shapes of these are so alike that only the words around a glyph can tell which it is.
CONFUSABLE = "Il1", "O0", "vν", "uυ", "pρ", "kκ"


def is_marker(character: str) -> bool:
    """Whether it is a bullet, a tick or another dingbat."""
    return character in BULLETS + TICKS + _BOXES or "\u2700" <= character <= "\u27bf"


def reference_for(claim: str) -> str:
    """The character whose reference shapes stand for a claim."""
    return _SAME_SHAPE.get(claim) or _LIGATURES.get(claim, claim)


def _with_groups(characters: set[str], groups: Sequence[str]) -> frozenset[str]:
    return frozenset(characters.union(*(group for group in groups if not characters.isdisjoint(group))))


@functools.cache
def homoglyphs(claim: str) -> frozenset[str]:
    """The characters that a glyph may look like and still be this one, such as its other case or its base letter."""
    own = reference_for(claim)
    forms = {reference_for(form) for form in (claim.upper(), claim.lower(), unicodedata.normalize("NFD", own)[:1])}
    return _with_groups({own}, _GROUPS) | forms


@functools.cache
def synonyms(character: str) -> frozenset[str]:
    return _with_groups({character}, _SYNONYMS)
