"""What OCR needs to know about scripts. Standard library only."""

from __future__ import annotations

from inspector.text.scripts import HAN, LATIN

BUNDLED = LATIN, HAN  # Those that PP-OCR reads. It has Greek letters for formulas, but none with accents.

# Latin, Cyrillic and Greek letters that recognisers take for one another.
_HOMOGLYPHS = frozenset("ABCEHIKMNOPTUWXYZabcekmnoprtuvwxyАВСЕНКМОПРТХУавгеикмнопрстухь")
_DISTINCTIVE_LETTERS = 2  # One such letter may be a misreading.


def shows_its_script(text: str) -> bool:
    """Whether a text has enough letters that only its script has. `KACCA` has none: it may be Latin or Cyrillic."""
    return sum(letter.isalpha() and letter not in _HOMOGLYPHS for letter in text) >= _DISTINCTIVE_LETTERS
