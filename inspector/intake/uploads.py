"""Documents that are given as content and have no path: an upload, an attachment, standard input."""

from __future__ import annotations

import io
import os
import re
from dataclasses import dataclass, field
from typing import Protocol

from inspector.intake.addresses import without_credentials

UNNAMED = "unnamed"


class BinaryFile(Protocol):
    """Anything that reads like a file opened with `"rb"`. It need not be seekable."""

    def read(self, size: int, /) -> bytes: ...


@dataclass(frozen=True, eq=False)
class Upload:
    """A file is read from its present position, and left open. The name is only shown, and gives the extension."""

    content: bytes | bytearray | memoryview | BinaryFile = field(repr=False)
    name: str = UNNAMED

    @property
    def file_name(self) -> str:
        """The name without the folders that some senders put before it."""
        last = re.split(r"[/\\]", self.name)[-1]
        return last if last.strip(". ") else UNNAMED

    def open(self) -> BinaryFile:
        return io.BytesIO(self.content) if isinstance(self.content, bytes | bytearray | memoryview) else self.content


# A path, an address or the content itself.
Origin = str | os.PathLike[str] | Upload


def shown_path(origin: Origin) -> str:
    """What results and messages call the document."""
    return origin.file_name if isinstance(origin, Upload) else without_credentials(os.fspath(origin))
