"""How common words are, from wordfreq's lists.

The lists are read directly, in 10 ms: importing wordfreq takes 250, which every healthy file would pay.
"""

from __future__ import annotations

import functools
import gzip
import importlib.util
import itertools
from collections.abc import Iterator
from pathlib import Path

import msgpack

_ALPHABET_WORDS = 3000  # A language's commonest words hold every letter of its alphabet.


@functools.cache
def _folder() -> Path:
    spec = importlib.util.find_spec("wordfreq")
    assert spec
    return Path(spec.origin or "").parent / "data"


def words_by_rarity(language: str) -> Iterator[list[str]]:
    """The words of each rarity. One of rarity n is one in 10 ** (n / 100) words."""
    with gzip.open(_folder() / f"small_{language}.msgpack.gz") as file:
        unpacker = msgpack.Unpacker(file, read_size=4096)
        unpacker.read_array_header()
        unpacker.skip()  # The format's name and version.
        yield from unpacker


@functools.cache
def rarities(language: str) -> dict[str, int]:
    """Each common word, case folded, with its rarity."""
    return {word: rarity for rarity, words in enumerate(words_by_rarity(language)) for word in words}


@functools.cache
def alphabet(language: str) -> frozenset[str]:
    """The small letters of a language."""
    return frozenset("".join(itertools.islice(rarities(language), _ALPHABET_WORDS)))
