"""The length of a text in characters or in tokens, and a sentence splitter that counts in the same unit."""

from __future__ import annotations

from functools import lru_cache
from typing import Protocol

from semantic_text_splitter import TextSplitter

from inspector.model import FileValidationError

# The paragraph separator ends a sentence (UAX 29, SB4). It is used in place of a line end, because the splitter prefers
# line ends to sentence ends, and chunks could then overlap only by whole lines.
SENTENCE_END = "\u2029"


class LengthFunction(Protocol):
    overhead: int  # The special tokens that the model adds to every text.

    def size(self, text: str) -> int: ...

    def least_size(self, characters: int) -> int:
        """No text of this many characters is smaller."""

    def splitter(self, room: int, overlap: int) -> TextSplitter: ...


class _CharacterLength:
    overhead = 0

    def size(self, text: str) -> int:
        return len(text)

    def least_size(self, characters: int) -> int:
        return characters

    def splitter(self, room: int, overlap: int) -> TextSplitter:
        return TextSplitter(room, overlap)


class _TokenLength:
    def __init__(self, path: str) -> None:
        from tokenizers import Tokenizer

        try:
            tokenizer = Tokenizer.from_file(path)
            # Many tokenizer files turn on padding and truncation, which would give every text the same length.
            tokenizer.padding = tokenizer.truncation = None
            self._encode = tokenizer.compile().encode
        except (OSError, ValueError) as error:
            cause = "could not be opened" if isinstance(error, OSError) else "is not a tokenizer file"
            raise FileValidationError(f"{path} {cause}.", "Give your embedding model's tokenizer.json.") from error
        self.overhead = len(self._encode(""))

    def size(self, text: str) -> int:
        return len(self._encode(text.replace(SENTENCE_END, "\n"), add_special_tokens=False))

    def least_size(self, characters: int) -> int:
        return 0

    def splitter(self, room: int, overlap: int) -> TextSplitter:
        return TextSplitter.from_callback(self.size, room, overlap)


@lru_cache(maxsize=2)
def length_function(tokenizer: str | None) -> LengthFunction:
    """Raises a `FileValidationError` if the tokenizer file cannot be used."""
    return _CharacterLength() if tokenizer is None else _TokenLength(tokenizer)
