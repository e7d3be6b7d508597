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

from inspector.ocr.engines.onnx_format import FLOAT, UNSIGNED_ZERO, OnnxModel, unsigned

_LARGEST_WEIGHT = 255
_LEAST_WEIGHTS = 4096  # A smaller product saves less than it costs to convert its input.
# Of a convolution of several pixels. The detector's first ones are smaller, and rounded they see text on blank paper.
_LEAST_CONVOLUTION = 16384
_CHANNELS_LAST, _CHANNELS_FIRST = [0, 2, 3, 1], [0, 3, 1, 2]
_GELU = ["Div", "Erf", "Add", "Mul", "Mul"]  # How the models spell this activation.

Weights = NDArray[np.float32]


def quantised(data: bytes) -> bytes:
    """This model with its large matrix products in integers. What is not recognised stays as it is."""
    model = OnnxModel(data)
    _GraphRewriter(model).rewrite()
    return model.serialised(model.graph.output[0].name)


class _GraphRewriter:
    def __init__(self, model: OnnxModel) -> None:
        self._model, self._nodes = model, list(model.graph.node)
        self._constants = {one.name: one for one in model.graph.initializer if one.data_type == FLOAT and one.raw_data}
        self._readers = Counter(name for node in self._nodes for name in node.input)

    def rewrite(self) -> None:
        """Append the new nodes to the graph, then drop the old ones."""
        at, graph = 0, self._model.graph
        while at < len(self._nodes):
            at += self._add_next(self._nodes[at : at + len(_GELU)])
            graph.node[-1].output[0] = self._nodes[at - 1].output[0]
        del graph.node[: len(self._nodes)]

    def _add_next(self, nodes: Sequence[Any]) -> int:
        """Add what stands for the first of these nodes, and return how many of them it stands for."""
        node, *following = nodes
        if [one.op_type for one in nodes] == _GELU:
            # This approximation is within 0.001, and takes half the time.
            self._model.add("FastGelu", node.input[0])
            return len(_GELU)
        weights = self._weights(node)
        if weights is not None and (matrix := _as_matrix(node, weights)) is not None:
            bias = self._bias(node, following[0], matrix.shape[1]) if following else None
            self._add_product(node, matrix, "" if bias is None else bias)
            return 1 if bias is None else 2
        if weights is not None and _is_large_convolution(node, weights):
            self._add_convolution(node, weights)
        else:
            self._model.graph.node.append(node)
        return 1

    def _constant(self, name: str) -> Weights | None:
        tensor = self._constants.get(name)
        return np.frombuffer(tensor.raw_data, np.float32).reshape(tuple(tensor.dims)) if tensor else None

    def _weights(self, node: Any) -> Weights | None:
        """Those of a large product or convolution that has no bias of its own. The models add theirs afterwards."""
        weights = self._constant(node.input[1]) if node.op_type in ("Conv", "MatMul") and len(node.input) == 2 else None
        return weights if weights is not None and weights.size >= _LEAST_WEIGHTS else None

    def _bias(self, node: Any, after: Any, channels: int) -> Weights | None:
        adds_to_it = after.op_type == "Add" and after.input[0] == node.output[0] and self._readers[node.output[0]] == 1
        bias = self._constant(after.input[1]) if adds_to_it else None
        return bias.ravel() if bias is not None and bias.size == channels else None

    def _add_product(self, node: Any, matrix: Weights, bias: Weights | str) -> None:
        least, most = matrix.min(axis=0, initial=0), matrix.max(axis=0, initial=0)
        scales = np.maximum((most - least) / _LARGEST_WEIGHT, np.finfo(np.float32).tiny)
        zeros = np.rint(-least / scales)
        weights = np.minimum(np.rint(matrix / scales) + zeros, _LARGEST_WEIGHT)
        add, operands = self._model.add, (weights.astype(np.uint8), scales, zeros.astype(np.uint8), bias)
        if node.op_type == "MatMul":
            add("DynamicQuantizeMatMul", node.input[0], *operands)
        else:
            # onnxruntime removes the transposes between one product and the next.
            rows = add("Transpose", node.input[0], perm=_CHANNELS_LAST)
            add("Transpose", add("DynamicQuantizeMatMul", rows, *operands), perm=_CHANNELS_FIRST)

    def _add_convolution(self, node: Any, weights: Weights) -> None:
        """This kernel has one zero for all channels, so the weights are scaled evenly around it."""
        add, largest = self._model.add, np.abs(weights).max(axis=(1, 2, 3), keepdims=True)
        scales = np.maximum(largest / (UNSIGNED_ZERO - 1), np.finfo(np.float32).tiny)
        source = add("DynamicQuantizeLinear", node.input[0])
        scale, zero = f"{source}.scale", f"{source}.zero"
        self._model.graph.node[-1].output.extend([scale, zero])
        sums = add("ConvInteger", source, unsigned(np.rint(weights / scales)), zero, unsigned(np.array(0)))
        self._model.graph.node[-1].attribute.extend(node.attribute)
        add("Mul", add("Cast", sums, to=FLOAT), add("Mul", scale, scales[..., 0]))


def _setting(node: Any, name: str, default: int) -> int:
    """The largest value of an attribute."""
    return int(next((max([one.i, *one.ints]) for one in node.attribute if one.name == name), default))


def _as_matrix(node: Any, weights: Weights) -> Weights | None:
    """The weights with a column for each output channel, if the node is a matrix product."""
    if node.op_type == "MatMul":
        return weights if weights.ndim == 2 else None
    is_plain = _setting(node, "group", 1) == _setting(node, "strides", 1) == 1 and not _setting(node, "pads", 0)
    return weights[:, :, 0, 0].T if is_plain and weights.shape[2:] == (1, 1) else None


def _is_large_convolution(node: Any, weights: Weights) -> bool:
    return node.op_type == "Conv" and _setting(node, "group", 1) == 1 and weights.size >= _LEAST_CONVOLUTION
