"""File names that every system accepts."""

from __future__ import annotations

import re
import unicodedata

from inspector.model.lazy_patterns import lazy_pattern

# Windows takes these for devices, in any folder and with any extension.
_DEVICE = lazy_pattern(r"(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\.|$)", re.IGNORECASE)
_REFUSED = lazy_pattern(r'[\x00-\x1f<>:"/\\|?*]')


def portable_name(name: str) -> str:
    """The name without what Windows refuses, drops, or takes for a device or a drive."""
    name = _REFUSED.sub("_", name).rstrip(". ") or "_"
    return f"_{name}" if _DEVICE.match(name) else name


def folded_name(name: str) -> str:
    """Names with the same result are one file on a disk that ignores letter case and Unicode composition."""
    return unicodedata.normalize("NFC", name).casefold()
