"""The reference shapes, which scripts/glyph_references.py draws from the fonts that come with PyMuPDF."""

from __future__ import annotations

import functools
import itertools
import math
import struct
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import msgpack

from inspector.page.verdicts.garbled.shapes.features import LENGTH, NORM, GlyphShape

FILE = Path(__file__).with_name("references.bin")
# The file maps each character to these records: a shape's top, bottom and width in hundredths of an em, and its edges.
# It is not compressed, because to expand it would take longer than to check a page.
_RECORD = struct.Struct(f"<3b{LENGTH}s")
_EDGES = struct.Struct(f"<3x{LENGTH}s")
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
_BIAS = 128  # It is added to the difference between two levels, so that a byte can hold that.
_ALL_BIASES = int.from_bytes(bytes([_BIAS] * LENGTH))
# The two bytes of the square of such a difference.
_SQUARE_HIGH = bytes((biased - _BIAS) ** 2 >> 8 for biased in range(256))
_SQUARE_LOW = bytes((biased - _BIAS) ** 2 & 0xFF for biased in range(256))


def _record(shape: GlyphShape) -> bytes:
    return _RECORD.pack(*(round(_HUNDREDTHS * one) for one in (shape.top, shape.bottom, shape.width)), shape.edges)


def packed(shapes: Mapping[str, Sequence[GlyphShape]]) -> bytes:
    """The contents of the file."""
    records = {character: b"".join(map(_record, own)) for character, own in shapes.items() if own}
    return bytes(msgpack.packb(records))


@functools.cache
def _records() -> dict[str, bytes]:
    return dict(msgpack.unpackb(FILE.read_bytes()))


def _shape(top: int, bottom: int, width: int, edges: bytes) -> GlyphShape:
    return GlyphShape(edges, top / _HUNDREDTHS, bottom / _HUNDREDTHS, width / _HUNDREDTHS)


@functools.cache
def shapes_of(character: str) -> list[GlyphShape]:
    """Empty for a character that has no references."""
    return list(itertools.starmap(_shape, _RECORD.iter_unpack(_records().get(character, b""))))


class _Index:
    """All references in columns, for a rough search."""

    def __init__(self) -> None:
        self.records = b"".join(_records().values())
        self.characters = "".join([one * (len(own) // _RECORD.size) for one, own in _records().items()])
        signed = memoryview(self.records).cast("b")
        self.tops, self.bottoms = signed[:: _RECORD.size].tolist(), signed[1 :: _RECORD.size].tolist()
        self.unary_edges = [int.from_bytes(edges) for (edges,) in _EDGES.iter_unpack(self.records.translate(_UNARY))]

    def shape(self, at: int) -> GlyphShape:
        return _shape(*_RECORD.unpack_from(self.records, at * _RECORD.size))


_index = functools.cache(_Index)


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
    # One subtraction of long integers gives all differences, a byte each. That is twice as quick as `math.dist`.
    biased, least = int.from_bytes(shape.edges) + _ALL_BIASES, math.inf
    for reference in references:
        differences = (biased - int.from_bytes(reference.edges)).to_bytes(LENGTH)
        # The low half of an Adler-32 checksum is the sum of the bytes, if there are no more than 256.
        found = (zlib.adler32(differences.translate(_SQUARE_LOW), 0) & 0xFFFF) / (2 * NORM * NORM)
        if found < least:
            found += (zlib.adler32(differences.translate(_SQUARE_HIGH), 0) & 0xFFFF) * 256 / (2 * NORM * NORM)
        if found < least:
            least = min(least, found + _misplacement(shape, reference) if placed else found)
            if least <= enough:
                break
    return least


@functools.lru_cache(maxsize=1024)  # The subsets of a font repeat its glyphs.
def nearest(shape: GlyphShape) -> Mapping[str, float]:
    """The characters that are most like a shape, with their distances, the nearest first."""
    index = _index()
    rough = list(map(int.bit_count, map(int.from_bytes(shape.edges.translate(_UNARY)).__xor__, index.unary_edges)))
    limit = sorted(rough[::_SAMPLED])[4 * _CANDIDATES // _SAMPLED]
    top, bottom, weight = shape.top * _HUNDREDTHS, shape.bottom * _HUNDREDTHS, _ROUGH_PLACE_WEIGHT / _HUNDREDTHS
    alike = {
        at: bits + weight * (abs(top - index.tops[at]) + abs(bottom - index.bottoms[at]))
        for at, bits in enumerate(rough)
        if bits <= limit
    }
    candidates: dict[str, list[GlyphShape]] = {}
    for at in sorted(alike, key=alike.__getitem__)[:_CANDIDATES]:
        candidates.setdefault(index.characters[at], []).append(index.shape(at))
    ranked = sorted((distance(shape, own), character) for character, own in candidates.items())
    return {character: found for found, character in ranked}
