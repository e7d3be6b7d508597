"""Makes a font's `ToUnicode` map (PDF 32000-1, 9.10.3)."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Mapping

from pymupdf import mupdf

from inspector.formats.pdf.objects import elements

_BLOCK = 100  # The most entries that a block of a map may have.
_MAP_START = (
    "/CIDInit/ProcSet findresource begin 12 dict begin begincmap\n"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def/CMapName/Adobe-Identity-UCS def/CMapType 2 def\n"
)
_MAP_END = "endcmap CMapName currentdict/CMap defineresource pop end end"


def _range_key(at: int, code: bytes, text: str) -> tuple[object, ...]:
    """The same for neighbours that can share a range, in which only the last bytes count up."""
    target = text.encode("utf-16-be", "replace")
    return (code[:-1], code[-1] - at, target[:-1], target[-1] - at) if len(target) == 2 else (code,)


def unicode_map(texts: Mapping[bytes, str]) -> bytes:
    """The stream that gives these codes these texts."""
    spaces = [f"<{'00' * length}> <{'ff' * length}>" for length in sorted(set(map(len, texts)))]
    lines = [f"{len(spaces)} begincodespacerange", *spaces, "endcodespacerange"]
    keys = {code: _range_key(at, code, texts[code]) for at, code in enumerate(sorted(texts))}
    entries: dict[str, list[str]] = defaultdict(list)
    for _, (first, *rest) in itertools.groupby(keys, keys.__getitem__):
        strings = first, *rest[-1:], texts[first].encode("utf-16-be", "replace")
        entries["bfrange" if rest else "bfchar"].append(" ".join(f"<{string.hex()}>" for string in strings))
    for kind, own in entries.items():
        for start in range(0, len(own), _BLOCK):
            block = own[start : start + _BLOCK]
            lines += [f"{len(block)} begin{kind}", *block, f"end{kind}"]
    return (_MAP_START + "\n".join([*lines, _MAP_END])).encode()


def named_ligatures(font: mupdf.PdfObj) -> dict[bytes, str]:
    """The codes whose glyph names join several letters, as `T_h` does by Adobe's glyph naming rules."""
    differences = mupdf.pdf_dict_getp(font, "Encoding/Differences")
    found: dict[bytes, str] = {}
    code = 0
    for entry in elements(differences):
        if not mupdf.pdf_is_name(entry):
            code = mupdf.pdf_to_int(entry)
            continue
        parts = mupdf.pdf_to_name(entry).partition(".")[0].split("_")
        if len(parts) > 1 and 0 <= code < 256 and all(part.isascii() for part in parts):
            letters = "".join(chr(mupdf.fz_unicode_from_glyph_name(part)) for part in parts)
            found |= {bytes([code]): letters} if letters.isalpha() else {}
        code += 1
    return found
