"""Rebuilds the network in Tesseract's data as an ONNX model."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from inspector.ocr.engines.onnx_format import INPUT, OnnxModel, unsigned
from inspector.ocr.engines.traineddata import NetworkLayer

HEIGHT, FRAME_WIDTH = 36, 3  # In pixels of the input. The network gives one frame of output for so many columns.
# The design that the data of most alphabets has. Its sizes are the height and depth, a radius, and the pool's sides.
_DESIGN = "Series Input Series Convolve Tanh Maxpool XYTranspose SummLSTM LSTM RTLReversed LSTM LSTM Softmax"
_SIZES = [(HEIGHT, 1), (1, 1), (FRAME_WIDTH, FRAME_WIDTH)]


def _add_lstm(model: OnnxModel, source: str, layer: NetworkLayer, direction: str = "forward") -> str:
    """The LSTM runs along the first of three axes, and has its channels last."""
    cell, entry, forget, output = layer.matrices
    gates = entry, output, forget, cell  # In ONNX's order.
    size = len(cell.scales)
    weights = unsigned(np.vstack([gate.integers for gate in gates]).T[None])
    biases = np.hstack([*(gate.values[:, -1] for gate in gates), np.zeros(len(gates) * size, np.float32)])[None]
    scales = np.hstack([gate.scales for gate in gates])[None]
    zeros = unsigned(np.zeros_like(scales))
    of_inputs, of_outputs = weights[:, : -size - 1], weights[:, -size - 1 : -1]
    # The empty operands are optional: the lengths, the two first states and the peepholes.
    operands = of_inputs, of_outputs, biases, "", "", "", "", scales, zeros, scales, zeros
    states = model.add("DynamicQuantizeLSTM", source, *operands, hidden_size=size, direction=direction)
    return model.add("Squeeze", states, axes=[1])


def as_onnx(layers: Sequence[NetworkLayer]) -> bytes | None:
    """A model that gives each frame's probabilities, or None for a network of another design."""
    if (
        " ".join(layer.kind for layer in layers) != _DESIGN
        or [layer.sizes for layer in layers if layer.sizes] != _SIZES
    ):
        return None
    convolution, summary, forward, backward, last, softmax = (layer for layer in layers if layer.matrices)
    model = OnnxModel()
    weights = convolution.matrices[0].values
    kernels = weights[:, :-1].reshape(-1, 1, 3, 3).swapaxes(2, 3)  # Tesseract lists a window column by column.
    # Tesseract pools after tanh. Pooling first gives the same, and leaves a ninth of the work.
    paper = model.add("Pad", INPUT, np.array([0, 0, 1, 1] * 2, np.int64), mode="edge")
    features = model.add("Conv", paper, kernels, weights[:, -1])
    pool = [FRAME_WIDTH, FRAME_WIDTH]
    features = model.add("Tanh", model.add("MaxPool", features, kernel_shape=pool, strides=pool))
    rows = model.add("Transpose", model.add("Squeeze", features, axes=[0]), perm=[1, 2, 0])
    # The first LSTM runs down each column, and only its last output is kept.
    frames = model.add("Gather", _add_lstm(model, rows, summary), np.array(-1, np.int64))
    frames = _add_lstm(model, model.add("Unsqueeze", frames, axes=[1]), forward)
    frames = _add_lstm(model, _add_lstm(model, frames, backward, "reverse"), last)
    weights = softmax.matrices[0].values
    scores = model.add("Gemm", model.add("Squeeze", frames, axes=[1]), weights[:, :-1].T, weights[:, -1])
    return model.serialised(model.add("Softmax", scores))
