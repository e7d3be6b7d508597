"""Whether a hyphen at a line's end breaks a word or belongs to a compound."""

from __future__ import annotations

from collections.abc import Callable

from inspector.model import Run
from inspector.model.lazy_patterns import lazy_pattern

SOFT_HYPHEN = "\xad"
HYPHENS = "-‐" + SOFT_HYPHEN
_LONGEST_WORD = 60  # Characters before the hyphen to look at, which keeps the search quick on any line.
_SHORTEST_COMPOUND_PART = 3  # Shorter strings are words by chance.
_HEAD = lazy_pattern(rf"(\S*?)([^\W\d_]+){SOFT_HYPHEN}?[{HYPHENS}]$")
_TAIL = lazy_pattern(r"([^\W\d_]+)(\S*)")
# After these a hyphen stands for a word's second half: "pre- and post-war".
_CONJUNCTIONS = frozenset({"and", "or", "to", "und", "oder", "bzw", "och", "и", "или"})
# Beginnings and endings that are also English words, and so prove no compound.
_PREFIXES = lazy_pattern(
    "after|ant|anti|auto|back|be|bio|car|com|con|counter|de|dis|down|en|ex|extra|for|fore|hyper|im|in|info|inter|"
    "intra|mac|macro|man|meta|micro|mis|mono|multi|op|out|over|par|para|per|poly|pre|pro|re|semi|sub|super|sup|"
    "tar|tele|trans|un|under|up"
)
_SUFFIXES = lazy_pattern(
    "ability|able|age|ally|ance|ant|ate|ed|er|ers|es|est|ful|hood|ing|ion|ions|ise|ish|ism|ist|ive|less|ling|ment|"
    "ness|ship|sion|ted|ter|tern|tic|ting|tor|ward|wards|wise"
)

# Tells whether a word in lower case exists in the page's language.
Lexicon = Callable[[str], bool]


def halves(before: str, after: str) -> tuple[str, str] | None:
    """The letters on both sides of a line's last hyphen."""
    head, tail = _HEAD.search(before.rsplit(" ", 1)[-1][-_LONGEST_WORD:]), _TAIL.match(after)
    return (head[2], tail[1]) if head and tail else None


def is_suspended(before: str, after: str) -> bool:
    """Whether a space follows the hyphen, as it does after a dash."""
    return len(before) < 2 or before[-2] == " " or after.split(" ", 1)[0] in _CONJUNCTIONS - {"to", "or"}


def breaks_word(before: str, after: str, known: Lexicon | None = None) -> bool:
    """Whether the hyphen that ends `before` is there only because the line ends."""
    if SOFT_HYPHEN in before[-2:]:  # A browser stores the soft hyphen, and then the hyphen that it draws for it.
        return True
    if not (found := halves(before, after)):
        return False
    head, tail = found
    if head.isupper() and tail.isupper():
        return bool(known and known((head + tail).lower()))
    if len(head) < 2 or len(tail) < 2 or not tail[0].islower() or head.isupper():
        return False
    token = before.rsplit(" ", 1)[-1][:-1] + after.split(" ", 1)[0]
    head = head.lower()
    if "://" in token:
        return False
    if not known or _PREFIXES.fullmatch(head) or _SUFFIXES.fullmatch(tail):
        return True
    are_words = known(head) and known(tail)
    if "-" in token:
        # Typesetters break a compound at its own hyphens if they can.
        return known(head + tail) and not are_words
    return not are_words or known(head + tail) or min(len(head), len(tail)) < _SHORTEST_COMPOUND_PART


def without_hyphen(run: Run) -> Run:
    return run._replace(text=run.text.rstrip()[:-1], original=run.raw)
