"""What OCR needs to know about scripts. Standard library only."""

from __future__ import annotations

from inspector.text.scripts import HAN, LATIN

BUNDLED = LATIN, HAN  # Those that PP-OCR reads. It has Greek letters for formulas, but none with accents.

# Latin, Cyrillic and Greek letters that recognisers take for one another.
_LOOK_ALIKES = frozenset("ABCEHIKMNOPTUWXYZabcekmnoprtuvwxyАВСЕНКМОПРТХУавгеикмнопрстухь")
_TELLING_LETTERS = 2


def shows_its_script(text: str) -> bool:
    """Whether a text has letters enough that cannot be misread ones of another script, as `KACCA` can."""
    return sum(letter.isalpha() and letter not in _LOOK_ALIKES for letter in text) >= _TELLING_LETTERS
