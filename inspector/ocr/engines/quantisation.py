"""Rewrites a model to multiply in 8-bit integers, which x86 and Arm processors do faster than floats.

Most of PP-OCR's work is in convolutions of one pixel. They are matrix products, for which onnxruntime has a kernel
that needs no sample pictures for calibration. Its own quantiser does not use that kernel for them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inspector.ocr.engines.onnx_format import FLOAT, INTS, UINT8, parse_model

_RUNTIME_DOMAIN = "com.microsoft"  # Of the operators that onnxruntime adds to the standard.
# Weights are unsigned bytes. With signed ones, sums of products overflow on x86 processors without VNNI.
_LARGEST_WEIGHT = 255
_LEAST_WEIGHTS = 4096  # A smaller product saves less than it costs to convert its input.
_CHANNELS_LAST, _CHANNELS_FIRST = [0, 2, 3, 1], [0, 3, 1, 2]
_GELU = ["Div", "Erf", "Add", "Mul", "Mul"]  # How the models spell this activation.


def quantised(data: bytes) -> bytes:
    """This model with its large matrix products in integers. What is not recognised stays as it is."""
    model = parse_model(data)
    _GraphRewriter(model.graph).rewrite()
    model.opset_import.add(domain=_RUNTIME_DOMAIN, version=1)
    return bytes(model.SerializeToString())


class _GraphRewriter:
    def __init__(self, graph: Any) -> None:
        self._graph, self._nodes = graph, list(graph.node)
        self._constants = {one.name: one for one in graph.initializer if one.data_type == FLOAT and one.raw_data}
        self._readers = Counter(name for node in self._nodes for name in node.input)

    def rewrite(self) -> None:
        """Append the new nodes to the graph, then drop the old ones and their weights."""
        at = 0
        while at < len(self._nodes):
            at += self._add_next(self._nodes[at : at + len(_GELU)])
        del self._graph.node[: len(self._nodes)]
        used = {name for node in self._graph.node for name in node.input}
        for index, tensor in reversed(list(enumerate(self._graph.initializer))):
            if tensor.name not in used:
                del self._graph.initializer[index]

    def _add_next(self, nodes: Sequence[Any]) -> int:
        """Add what stands for the first of these nodes, and return how many of them it stands for."""
        node, *following = nodes
        if [one.op_type for one in nodes] == _GELU:
            # This approximation is within 0.001, and takes half the time.
            self._add_operator("FastGelu", node.input[:1], nodes[-1].output[0])
            return len(_GELU)
        if (matrix := self._matrix(node)) is None:
            self._graph.node.append(node)
            return 1
        for after in following[:1]:
            adds_to_it = after.op_type == "Add" and after.input[0] == node.output[0] and len(node.input) == 2
            bias = self._constant(after.input[1]) if adds_to_it and self._readers[node.output[0]] == 1 else None
            if bias is not None and bias.size == matrix.shape[1]:
                self._add_product(node, matrix, self._add_constant(f"{node.output[0]}.bias", bias.ravel()), after)
                return 2
        self._add_product(node, matrix, node.input[2] if len(node.input) > 2 else "", node)
        return 1

    def _constant(self, name: str) -> NDArray[np.float32] | None:
        tensor = self._constants.get(name)
        return np.frombuffer(tensor.raw_data, np.float32).reshape(tuple(tensor.dims)) if tensor else None

    def _matrix(self, node: Any) -> NDArray[np.float32] | None:
        """The weights of a large matrix product, with a column for each output channel."""
        weights = self._constant(node.input[1]) if node.op_type in ("Conv", "MatMul") else None
        if weights is None or weights.size < _LEAST_WEIGHTS:
            return None
        if node.op_type == "MatMul":
            return weights if weights.ndim == 2 else None
        settings = {one.name: max([one.i, *one.ints]) for one in node.attribute}
        is_plain = settings.get("group", 1) == settings.get("strides", 1) == 1 and not settings.get("pads")
        return weights[:, :, 0, 0].T if is_plain and weights.shape[2:] == (1, 1) else None

    def _add_product(self, node: Any, matrix: NDArray[np.float32], bias: str, last: Any) -> None:
        """Add a product that takes the input of `node` and gives the output of `last`."""
        source, result = node.input[0], last.output[0]
        least, most = matrix.min(axis=0, initial=0), matrix.max(axis=0, initial=0)
        scales = np.maximum((most - least) / _LARGEST_WEIGHT, np.finfo(np.float32).tiny)
        zeros = np.rint(-least / scales)
        weights = np.minimum(np.rint(matrix / scales) + zeros, _LARGEST_WEIGHT)
        operands = [
            self._add_constant(f"{result}.weights", weights.astype(np.uint8)),
            self._add_constant(f"{result}.scales", scales),
            self._add_constant(f"{result}.zeros", zeros.astype(np.uint8)),
            bias,
        ]
        if node.op_type == "MatMul":
            self._add_operator("DynamicQuantizeMatMul", [source, *operands], result)
            return
        # onnxruntime removes the transposes between one product and the next.
        self._add_transpose(source, f"{result}.rows", _CHANNELS_LAST)
        self._add_operator("DynamicQuantizeMatMul", [f"{result}.rows", *operands], f"{result}.product")
        self._add_transpose(f"{result}.product", result, _CHANNELS_FIRST)

    def _add_constant(self, name: str, values: NDArray[np.uint8] | NDArray[np.float32]) -> str:
        kind = UINT8 if values.dtype == np.uint8 else FLOAT
        self._graph.initializer.add(name=name, dims=values.shape, data_type=kind, raw_data=values.tobytes())
        return name

    def _add_operator(self, operator: str, inputs: Sequence[str], output: str) -> None:
        self._graph.node.add(op_type=operator, domain=_RUNTIME_DOMAIN, input=inputs, output=[output])

    def _add_transpose(self, source: str, output: str, order: list[int]) -> None:
        node = self._graph.node.add(op_type="Transpose", input=[source], output=[output])
        node.attribute.add(name="perm", type=INTS, ints=order)
