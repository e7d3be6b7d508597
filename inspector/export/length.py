"""The size of a text in characters or in tokens, and cutting it to size at the ends of sentences."""

from __future__ import annotations

from functools import lru_cache
from typing import Protocol

from semantic_text_splitter import TextSplitter

from inspector.model import FileValidationError

# It ends a sentence (UAX 29, SB4). A line end would outrank sentences, and only whole lines could then overlap.
SENTENCE_END = "\u2029"


class Measure(Protocol):
    overhead: int  # What every text costs besides its own size.

    def size(self, text: str) -> int: ...

    def splitter(self, room: int, overlap: int) -> TextSplitter: ...


class _Characters:
    overhead = 0

    def size(self, text: str) -> int:
        return len(text)

    def splitter(self, room: int, overlap: int) -> TextSplitter:
        return TextSplitter(room, overlap)


class _Tokens:
    def __init__(self, path: str) -> None:
        from tokenizers import Tokenizer

        try:
            tokenizer = Tokenizer.from_file(path)
            # Many models' files ask for both, and every text would then measure the same.
            tokenizer.padding = tokenizer.truncation = None
            self._encode = tokenizer.compile().encode
        except (OSError, ValueError) as error:
            cause = "could not be opened" if isinstance(error, OSError) else "is not a tokenizer file"
            raise FileValidationError(f"{path} {cause}.", "Give your embedding model's tokenizer.json.") from error
        self.overhead = len(self._encode(""))

    def size(self, text: str) -> int:
        return len(self._encode(text.replace(SENTENCE_END, "\n"), add_special_tokens=False))

    def splitter(self, room: int, overlap: int) -> TextSplitter:
        return TextSplitter.from_callback(self.size, room, overlap)


@lru_cache(maxsize=2)
def measure(tokenizer: str | None) -> Measure:
    """Raises a `FileValidationError` if the tokenizer file cannot be used."""
    return _Characters() if tokenizer is None else _Tokens(tokenizer)
