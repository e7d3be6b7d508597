"""The signs that Office's files give as a code in a symbol font."""

from __future__ import annotations

from inspector.text.symbol_fonts import from_symbols


def symbol(code: str | None, font: str | None, base: int = 16) -> str:
    """The sign with this code, which is written as a number."""
    try:
        return from_symbols(chr(int(code or "", base)), font)
    except (ValueError, OverflowError):
        return "\ufffd"
