"""The settings of exports."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

# The default overlap is the chunk size divided by this. With the default size, that is about one sentence.
_OVERLAP_DIVISOR = 10


@dataclass(frozen=True, slots=True)
class ExportOptions:
    chunk_size: int = 1000
    overlap: int | None = None  # A tenth of the size unless given.
    tokenizer: str | None = None  # The path of a tokenizer file; sizes are then in tokens.
    pictures: Mapping[str, str] | None = None  # The paths of saved pictures, by block id.
    page_markers: bool = False  # In Markdown.

    def __post_init__(self) -> None:
        if self.chunk_size < 1:
            raise ValueError("the chunk size must be at least 1")
        if not 0 <= self.overlap_size < self.chunk_size:
            raise ValueError(f"the overlap must be 0 or more, and less than the chunk size of {self.chunk_size}")

    @property
    def overlap_size(self) -> int:
        """The overlap as given, or else the default one."""
        return self.chunk_size // _OVERLAP_DIVISOR if self.overlap is None else self.overlap
