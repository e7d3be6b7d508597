"""Reads the network, the alphabet and the dictionary from one of Tesseract's `.traineddata` files."""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_NETWORK, _WORDS, _CHARACTERS, _CODES = 17, 19, 21, 22  # Places in the file's table of contents.
_CONTAINERS = "Series", "XYTranspose", "RTLReversed"
_HAS_LEARNING_RATES = 64  # A flag of a container.
_INTEGER_WEIGHTS = 1  # A flag of a matrix. Debian's data and `tessdata_fast` have it, and `tessdata_best` does not.
_GATES = 4  # Of an LSTM, in the order: cell, input, forget, output.
_SPECIAL_CHARACTERS = " ", "", ""  # Every alphabet starts with the space and two marks, which stand for CTC's blank.
_LAST_EDGE, _WORD_END, _FLAG_BITS = 1, 4, 3  # The flags of an edge in the dictionary.


class QuantisedMatrix(NamedTuple):
    """A row for each output. The last column is the bias."""

    integers: NDArray[np.int8]
    scales: NDArray[np.float32]

    @property
    def values(self) -> NDArray[np.float32]:
        return self.integers * self.scales[:, None]


class NetworkLayer(NamedTuple):
    kind: str
    sizes: tuple[int, ...] = ()
    matrices: tuple[QuantisedMatrix, ...] = ()


class Dawg:
    """Tesseract's dictionary: a graph in which each word is a path. A node is a row of edges, one for each letter."""

    def __init__(self, data: bytes, characters: Sequence[str]) -> None:
        _magic, letters, edges = struct.unpack_from("<hii", data)
        self._edges = np.frombuffer(data, "<u8", edges, struct.calcsize("<hii"))
        self._letter_bits: int = letters.bit_length()
        self._characters, self._nodes = characters, dict[int, dict[str, int]]()

    def __contains__(self, word: str) -> bool:
        node = edge = 0
        for letter in word:
            # An edge that leads to node 0, which is the start, leads nowhere.
            if (edge and not node) or not (edge := self._edges_from(node).get(letter, 0)):
                return False
            node = edge >> _FLAG_BITS
        return bool(edge & _WORD_END)

    def _edges_from(self, node: int) -> dict[str, int]:
        """For each letter, the next node and the flags."""
        if node not in self._nodes:
            edges = {}
            for packed in self._edges[node:]:
                edge, letter = divmod(int(packed), 1 << self._letter_bits)
                edges[self._characters[letter]] = edge
                if edge & _LAST_EDGE:
                    break
            self._nodes[node] = edges
        return self._nodes[node]


class TrainedData(NamedTuple):
    layers: list[NetworkLayer]  # Each container comes before what it holds.
    alphabet: list[str]  # The text of each output. That of CTC's blank is empty.
    dictionary: Dawg


class _Fields(io.BytesIO):
    def integers(self, count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}i", self.read(4 * count))

    def integer(self) -> int:
        return self.integers(1)[0]

    def string(self) -> str:
        return self.read(self.integer()).decode()

    def matrix(self) -> QuantisedMatrix:
        if not ord(self.read(1)) & _INTEGER_WEIGHTS:
            raise ValueError("The weights are not integers.")
        rows, columns = self.integers(2)
        self.read(1)  # The value of an empty cell.
        integers = np.frombuffer(self.read(rows * columns), np.int8).reshape(rows, columns)
        return QuantisedMatrix(integers, np.frombuffer(self.read(8 * self.integer()), "<f8").astype(np.float32))


def _layers(fields: _Fields) -> Iterator[NetworkLayer]:
    fields.read(1)  # An older way to state the kind.
    kind = fields.string()
    fields.read(2)  # The state of training.
    flags, _inputs, _outputs, _weights = fields.integers(4)
    fields.string()  # The layer's name.
    if kind in _CONTAINERS:
        yield NetworkLayer(kind)
        for _ in range(fields.integer()):
            yield from _layers(fields)
        if flags & _HAS_LEARNING_RATES:
            fields.read(4 * fields.integer())
    elif kind == "Input":
        _batch, height, _width, depth, _loss = fields.integers(5)
        yield NetworkLayer(kind, (height, depth))
    elif kind in ("Convolve", "Maxpool"):
        yield NetworkLayer(kind, fields.integers(2))
    elif kind in ("Tanh", "Softmax"):
        yield NetworkLayer(kind, matrices=(fields.matrix(),))
    elif kind in ("LSTM", "SummLSTM"):
        fields.integer()  # The width of its matrices.
        yield NetworkLayer(kind, matrices=tuple(fields.matrix() for _ in range(_GATES)))
    else:
        raise ValueError(f"A layer of the kind {kind} is not supported.")


def _alphabet(fields: _Fields, characters: Sequence[str]) -> list[str]:
    """The characters in the order of the network's outputs."""
    by_output = {}
    for character in characters[: fields.integer()]:
        fields.read(1)  # Whether the character is normalised.
        if fields.integer() != 1:
            raise ValueError("A character is spelt with several outputs.")
        by_output[fields.integer()] = character
    return [by_output[output] for output in range(len(by_output))]


def read_traineddata(path: Path) -> TrainedData | None:
    """None for a file that is damaged or of another kind. Tesseract's library then reads it, or refuses it."""
    try:
        data = path.read_bytes()
        offsets = struct.unpack_from(f"<{_Fields(data).integer()}q", data, 4)
        words, characters, codes = offsets[_WORDS], offsets[_CHARACTERS], offsets[_CODES]
        if min(offsets[_NETWORK], words, characters, codes) < 0:
            return None
        _count, *rows = data[characters:codes].decode().splitlines()
        names = [*_SPECIAL_CHARACTERS, *(row.partition(" ")[0] for row in rows[len(_SPECIAL_CHARACTERS) :])]
        layers = list(_layers(_Fields(data[offsets[_NETWORK] :])))
        return TrainedData(layers, _alphabet(_Fields(data[codes:]), names), Dawg(data[words:characters], names))
    except (OSError, ValueError, LookupError, TypeError, struct.error):
        return None
