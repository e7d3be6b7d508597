"""Overwrites pixels of a JPEG picture without compressing it again: only the blocks that hold them change.

It follows ITU-T T.81, for sequential pictures of one scan, which is what scanners and cameras write.
"""

from __future__ import annotations

import io
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

_FRAMES, _HUFFMAN, _SCAN, _QUANTISATION, _RESTARTS, _JFIF, _ADOBE = (0xC0, 0xC1), 0xC4, 0xDA, 0xDB, 0xDD, 0xE0, 0xEE
_PLAIN_JFIF = 14  # Bytes. A longer segment has a thumbnail.
_SIDE, _LONGEST_CODE, _AC, _END_OF_BLOCK, _SIXTEEN_ZEROS, _LARGEST = 8, 16, 0x10, 0x00, 0xF0, 1023
_ZIGZAG = sorted(range(64), key=lambda at: (at // 8 + at % 8, at // 8 if (at // 8 + at % 8) % 2 else at % 8))

_Codes = dict[int, str]  # The bits of each symbol.
_Symbols = list[tuple[int, str]]  # A block's AC coefficients: each symbol, and the bits of the value that follows it.


class _JpegComponent(NamedTuple):
    across: int  # Blocks in one unit of the scan.
    down: int
    steps: NDArray[np.float64]  # Of quantisation, in zigzag order.
    dc: list[tuple[int, int]]  # The symbol and the length of the code that any 16 bits start with.
    ac: list[tuple[int, int]]
    covered: NDArray[np.bool_]  # By row and column of blocks, then of their samples.
    fill: float


def _segments(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Up to the header of the first scan. Last comes all that follows it, with no marker."""
    position, marker = 2, 0
    while marker != _SCAN:
        marker, end = data[position + 1], position + 2 + int.from_bytes(data[position + 2 : position + 4])
        yield marker, data[position + 4 : end]
        position = end
    yield 0, data[position:]


def _huffman_tables(data: bytes) -> dict[int, _Codes]:
    tables, stream = {}, io.BytesIO(data)
    while name := stream.read(1):
        codes, code = _Codes(), 0
        for length, number in enumerate(stream.read(_LONGEST_CODE), 1):
            codes |= {symbol: f"{code + at:0{length}b}" for at, symbol in enumerate(stream.read(number))}
            code = (code + number) << 1
        tables[ord(name)] = codes
    return tables


def _lookup(codes: _Codes) -> list[tuple[int, int]]:
    """Codes count upwards, so their ranges follow each other. Bits that are no code fall off the end."""
    return [entry for symbol, code in codes.items() for entry in [(symbol, len(code))] * 2 ** (16 - len(code))]


def _joined(segments: list[tuple[int, bytes]], *markers: int) -> bytes:
    return b"".join(body for marker, body in segments if marker in markers)


def _standard_tables() -> bytes:
    """A picture's own tables may lack the symbols that its new blocks need. These have all."""
    Image.new("RGB", (1, 1)).save(file := io.BytesIO(), "JPEG")
    return _joined(list(_segments(file.getvalue())), _HUFFMAN)


def _value(bits: str) -> int:
    return int(bits or "0", 2) - ((1 << len(bits)) - 1) * bits.startswith("0")


def _bits(value: int) -> str:
    size = abs(value).bit_length()
    return f"{value if value > 0 else value + 2**size - 1:0{size}b}" if value else ""


class _ScanReader:
    def __init__(self, data: bytes) -> None:
        self._bits = f"{int.from_bytes(data):0{8 * len(data)}b}" + "1" * _LONGEST_CODE
        self._position = 0

    def block(self, component: _JpegComponent) -> tuple[int, _Symbols]:
        """The difference from the last block's DC coefficient, and the others."""
        bits, position, symbols, place = self._bits, self._position, [], 1
        size, length = component.dc[int(bits[position : position + _LONGEST_CODE], 2)]
        position += length + size
        difference = _value(bits[position - size : position])
        while place < _SIDE**2:
            symbol, length = component.ac[int(bits[position : position + _LONGEST_CODE], 2)]
            start = position + length
            position = start + (symbol & 15)
            symbols.append((symbol, bits[start:position]))
            place += _SIDE**2 if symbol == _END_OF_BLOCK else (symbol >> 4) + 1
        self._position = position
        return difference, symbols


def _overwritten(
    dc: int, symbols: _Symbols, component: _JpegComponent, covered: NDArray[np.bool_]
) -> tuple[int, _Symbols]:
    values = [dc, *(value for symbol, bits in symbols for value in [*[0] * (symbol >> 4), _value(bits)])]
    block = np.zeros(_SIDE**2)
    block[_ZIGZAG[: len(values)]] = values * component.steps[: len(values)]
    samples = np.where(covered, component.fill, cv2.idct(block.reshape(_SIDE, _SIDE)))
    quantised = np.rint(cv2.dct(samples).ravel()[_ZIGZAG] / component.steps).clip(-_LARGEST, _LARGEST).astype(int)
    symbols, last = [], 0
    for place in np.flatnonzero(quantised[1:]) + 1:
        runs, zeros = divmod(int(place) - last - 1, 16)
        bits, last = _bits(int(quantised[place])), int(place)
        symbols += [*[(_SIXTEEN_ZEROS, "")] * runs, (zeros << 4 | len(bits), bits)]
    return int(quantised[0]), symbols + [(_END_OF_BLOCK, "")] * (last < _SIDE**2 - 1)


def _components(data: bytes, covered: NDArray[np.bool_]) -> Iterator[_JpegComponent]:
    segments, image = list(_segments(data)), Image.open(io.BytesIO(data))
    frame, scan, tables = _joined(segments, *_FRAMES), _joined(segments, _SCAN), _joined(segments, _HUFFMAN)
    if not frame or frame[5] != scan[0] or covered.shape != image.size[::-1]:
        raise ValueError("The picture is not sequential in one scan.")
    image.draft("YCbCr", None)
    fills = np.median(np.asarray(image).reshape(*covered.shape, -1)[covered], axis=0)
    fills = 255 - fills if image.mode == "CMYK" else fills  # Pillow inverts these.
    shapes = [divmod(byte, 16) for byte in frame[7::3]] if frame[5] > 1 else [(1, 1)]
    width, height = (_SIDE * max(sides) for sides in zip(*shapes, strict=True))
    whole = np.pad(covered, ((0, -covered.shape[0] % height), (0, -covered.shape[1] % width)), "edge")
    codes, steps = _huffman_tables(tables), getattr(image, "quantization", {})
    for (across, down), table, names, fill in zip(shapes, frame[8::3], scan[2:-3:2], fills, strict=True):
        tall, wide = height // (_SIDE * down), width // (_SIDE * across)
        blocks = whole.reshape(-1, _SIDE, tall, whole.shape[1] // (_SIDE * wide), _SIDE, wide).all(axis=(2, 5))
        dc, ac = _lookup(codes[names >> 4]), _lookup(codes[_AC | names & 15])
        yield _JpegComponent(
            across, down, np.array(steps[table], float)[_ZIGZAG], dc, ac, np.swapaxes(blocks, 1, 2), fill - 128
        )


def _new_scan(data: bytes, interval: int, components: list[_JpegComponent], codes: dict[int, _Codes]) -> bytes:
    """Without restarts. The first component has the first of the tables, and all others the second."""
    coded = re.split(rb"\xff[^\x00\xd0-\xd7\xff]", data, maxsplit=1)[0]
    pieces = iter([piece.replace(b"\xff\x00", b"\xff") for piece in re.split(rb"\xff+[\xd0-\xd7]", coded)])
    first, touched = components[0], [np.asarray(component.covered.any(axis=(2, 3))) for component in components]
    units = itertools.product(range(len(touched[0]) // first.down), range(len(touched[0][0]) // first.across))
    written, output = [0] * len(components), io.StringIO()
    for number, (top, left) in enumerate(units):
        if not number or (interval and not number % interval):
            reader, read = _ScanReader(next(pieces, b"")), [0] * len(components)
        for at, component in enumerate(components):
            dc_codes, ac_codes = codes[min(at, 1)], codes[_AC | min(at, 1)]
            for down, across in itertools.product(range(component.down), range(component.across)):
                row, column = top * component.down + down, left * component.across + across
                difference, symbols = reader.block(component)
                dc = read[at] = read[at] + difference
                if touched[at][row][column]:
                    dc, symbols = _overwritten(dc, symbols, component, component.covered[row, column])
                bits, written[at] = _bits(dc - written[at]), dc
                output.write(dc_codes[len(bits)] + bits + "".join([ac_codes[one] + value for one, value in symbols]))
    bits = output.getvalue() + "1" * (-output.tell() % 8)
    return int(bits, 2).to_bytes(len(bits) // 8).replace(b"\xff", b"\xff\x00")


def overwritten_jpeg(data: bytes, covered: NDArray[np.bool_]) -> bytes | None:
    """With one middling colour in the covered pixels, and without properties or thumbnails.

    None for a progressive or a damaged picture.
    """
    tables = _standard_tables()
    try:
        segments, components = list(_segments(data)), list(_components(data, covered))
        interval = int.from_bytes(_joined(segments, _RESTARTS)[-2:])
        scan = _new_scan(_joined(segments, 0), interval, components, _huffman_tables(tables))
    except (LookupError, ValueError, OSError, Image.DecompressionBombError):
        return None
    header = bytearray(_joined(segments, _SCAN))
    header[2:-3:2] = [0x11 * min(at, 1) for at in range(len(components))]
    kept = [
        (marker, body)
        for marker, body in segments
        if marker in (*_FRAMES, _QUANTISATION, _ADOBE) or (marker == _JFIF and len(body) == _PLAIN_JFIF)
    ]
    kept += [(_HUFFMAN, tables), (_SCAN, bytes(header))]
    start = b"".join(bytes([0xFF, marker]) + (len(body) + 2).to_bytes(2) + body for marker, body in kept)
    return b"\xff\xd8" + start + scan + b"\xff\xd9"
