"""The reference shapes, which scripts/glyph_references.py draws from the fonts that come with PyMuPDF."""

from __future__ import annotations

import functools
import math
import struct
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from inspector.page.verdicts.garbled.shapes.features import LENGTH, NORM, GlyphShape

FILE = Path(__file__).with_name("references.bin")
# The file is these records, compressed: a character, its top, bottom and width in hundredths of an em, and its edges.
_RECORD = struct.Struct(f"<I3b{LENGTH}s")
_HUNDREDTHS = 100
_CANDIDATES = 80  # So many shapes, the nearest by a rough measure, are compared exactly.
_SAMPLED = 7  # One in so many rough distances is enough to tell how near the nearest are.
_PLACE_TOLERANCE = 0.06  # Ems. The tops and bottoms of a character differ so much from font to font.
_PLACE_WEIGHT = 0.4  # The distance that an em beyond that adds.
_WIDTH_TOLERANCE, _WIDTH_WEIGHT = 0.12, 0.15  # The same for widths, which differ more.
# Among signs under this height in ems, a dash differs from a dot by being so much wider than high.
_SMALL, _FLAT, _FLAT_DISTANCE = 0.25, 1.5, 0.08
# As many bits as a level is high, so that the bits in which two shapes differ measure how far apart they are.
_UNARY = bytes((1 << min((level + 1) // 2, 8)) - 1 for level in range(256))
_ROUGH_PLACE_WEIGHT = 150  # Such bits for each em by which tops and bottoms differ.


def packed(shapes: Mapping[str, Sequence[GlyphShape]]) -> bytes:
    """The contents of the file."""
    records = (
        _RECORD.pack(ord(character), *(round(_HUNDREDTHS * one) for one in (own.top, own.bottom, own.width)), own.edges)
        for character, all_shapes in shapes.items()
        for own in all_shapes
    )
    return zlib.compress(b"".join(records), 9)


@functools.cache
def _records() -> dict[str, list[tuple[int, int, int, bytes]]]:
    found: dict[str, list[tuple[int, int, int, bytes]]] = {}
    for code, top, bottom, width, edges in _RECORD.iter_unpack(zlib.decompress(FILE.read_bytes())):
        found.setdefault(chr(code), []).append((top, bottom, width, edges))
    return found


@functools.cache
def shapes_of(character: str) -> list[GlyphShape]:
    """Empty for a character that has no references."""
    return [
        GlyphShape(edges, top / _HUNDREDTHS, bottom / _HUNDREDTHS, width / _HUNDREDTHS)
        for top, bottom, width, edges in _records().get(character, ())
    ]


def _unary(edges: bytes) -> int:
    return int.from_bytes(edges.translate(_UNARY))


@functools.cache
def _all_shapes() -> tuple[list[tuple[str, GlyphShape]], list[int]]:
    named = [(character, shape) for character in _records() for shape in shapes_of(character)]
    return named, [_unary(shape.edges) for _, shape in named]


def _misplacement(one: GlyphShape, other: GlyphShape) -> float:
    high = max(abs(one.top - other.top) - _PLACE_TOLERANCE, 0)
    low = max(abs(one.bottom - other.bottom) - _PLACE_TOLERANCE, 0)
    wide = max(abs(one.width - other.width) - _WIDTH_TOLERANCE, 0)
    height, other_height = one.top - one.bottom, other.top - other.bottom
    flat = 0.0
    if max(height, other_height) < _SMALL and (one.width > _FLAT * height) != (other.width > _FLAT * other_height):
        flat = _FLAT_DISTANCE
    return _PLACE_WEIGHT * (high + low) + _WIDTH_WEIGHT * wide + flat


def distance(shape: GlyphShape, references: Iterable[GlyphShape], *, enough: float = 0, placed: bool = True) -> float:
    """From 0 for the same shape to about 1, to the nearest reference or to the first that is near `enough`.

    It is one less the cosine of their edges. If `placed`, differences in height and width add to it.
    """
    edges, least = tuple(shape.edges), math.inf
    for reference in references:
        found = math.dist(edges, reference.edges) ** 2 / (2 * NORM * NORM)
        if found < least:
            least = min(least, found + _misplacement(shape, reference) if placed else found)
            if least <= enough:
                break
    return least


def nearest(shape: GlyphShape) -> dict[str, float]:
    """The characters that are most like a shape, with their distances, the nearest first."""
    named, codes = _all_shapes()
    rough = list(map(int.bit_count, map(_unary(shape.edges).__xor__, codes)))
    limit = sorted(rough[::_SAMPLED])[4 * _CANDIDATES // _SAMPLED]
    alike = [index for index, bits in enumerate(rough) if bits <= limit]

    def with_place(index: int) -> float:
        _, other = named[index]
        return rough[index] + _ROUGH_PLACE_WEIGHT * (abs(shape.top - other.top) + abs(shape.bottom - other.bottom))

    candidates: dict[str, list[GlyphShape]] = {}
    for index in sorted(alike, key=with_place)[:_CANDIDATES]:
        character, reference = named[index]
        candidates.setdefault(character, []).append(reference)
    ranked = sorted((distance(shape, own), character) for character, own in candidates.items())
    return {character: found for found, character in ranked}
