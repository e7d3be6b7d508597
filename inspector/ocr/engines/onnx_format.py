"""The few fields of the ONNX format that are read and written here. Protobuf keeps all others as they are.

The `onnx` package has the same classes, but importing it takes longer than recognising a short page.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from numpy.typing import NDArray

# From onnx.proto: each field's name, number and type. A type in a list is repeated.
_MESSAGES: dict[str, dict[str, tuple[int, str | list[str]]]] = {
    "Model": {"ir_version": (1, "int64"), "graph": (7, "Graph"), "opset_import": (8, ["OperatorSet"])},
    "OperatorSet": {"domain": (1, "string"), "version": (2, "int64")},
    "Graph": {
        "node": (1, ["Node"]),
        "initializer": (5, ["Tensor"]),
        "input": (11, ["Value"]),
        "output": (12, ["Value"]),
        "value_info": (13, ["Value"]),
    },
    "Node": {
        "input": (1, ["string"]),
        "output": (2, ["string"]),
        "op_type": (4, "string"),
        "attribute": (5, ["Attribute"]),
        "domain": (7, "string"),
    },
    "Attribute": {
        "name": (1, "string"),
        "i": (3, "int64"),
        "s": (4, "bytes"),
        "ints": (8, ["int64"]),
        "type": (20, "int32"),
    },
    "Tensor": {"dims": (1, ["int64"]), "data_type": (2, "int32"), "name": (8, "string"), "raw_data": (9, "bytes")},
    "Value": {"name": (1, "string"), "type": (2, "Type")},
    "Type": {"tensor_type": (1, "TensorType")},
    "TensorType": {"elem_type": (1, "int32")},
}
FLOAT = 1
_DATA_TYPES = {"float32": FLOAT, "uint8": 2, "int64": 7}
_INT, _STRING, _INTS = 2, 3, 7  # Values of an attribute's `type`.
_IR_VERSION, _OPERATOR_SET = 6, 11  # Those of PP-OCR's models.
_RUNTIME_DOMAIN = "com.microsoft"  # Of the operators that onnxruntime adds to the standard.
_RUNTIME_OPERATORS = "DynamicQuantizeLSTM", "DynamicQuantizeMatMul", "FastGelu"
INPUT = "x"  # The name of every model's input.
UNSIGNED_ZERO = 128


def unsigned(weights: NDArray[Any]) -> NDArray[np.uint8]:
    """Weights go in unsigned bytes. With signed ones, sums of products overflow on x86 processors without VNNI."""
    return np.asarray(weights.astype(np.int16) + UNSIGNED_ZERO, np.uint8)


@functools.cache
def _model_class() -> Any:
    file = descriptor_pb2.FileDescriptorProto(name="onnx.proto")
    for message_name, fields in _MESSAGES.items():
        message = file.message_type.add(name=message_name)
        for name, (number, declared) in fields.items():
            field = message.field.add(name=name, number=number)
            field.label = field.LABEL_REPEATED if isinstance(declared, list) else field.LABEL_OPTIONAL
            kind = declared[0] if isinstance(declared, list) else declared
            if kind in _MESSAGES:
                field.type, field.type_name = field.TYPE_MESSAGE, kind
            else:
                field.type = getattr(field, f"TYPE_{kind.upper()}")
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Model"))


class OnnxModel:
    """A model that nodes can be added to. Without data it starts empty."""

    def __init__(self, data: bytes = b"") -> None:
        self._model = _model_class().FromString(data)
        self.graph = self._model.graph
        if not data:
            self._model.ir_version = _IR_VERSION
            self._model.opset_import.add(version=_OPERATOR_SET)
        # The input may have any shape.
        del self.graph.input[:], self.graph.value_info[:]
        self.graph.input.add(name=INPUT).type.tensor_type.elem_type = FLOAT
        self._model.opset_import.add(domain=_RUNTIME_DOMAIN, version=1)

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: int | str | Sequence[int]) -> str:
        """Add a node, and return the name of its output. An input is such a name, or a constant."""
        names = [one if isinstance(one, str) else self._add_constant(one) for one in inputs]
        domain = _RUNTIME_DOMAIN if operator in _RUNTIME_OPERATORS else ""
        output = f"added.{len(self.graph.node)}"
        node = self.graph.node.add(op_type=operator, domain=domain, input=names, output=[output])
        for name, value in attributes.items():
            if isinstance(value, int):
                node.attribute.add(name=name, type=_INT, i=value)
            elif isinstance(value, str):
                node.attribute.add(name=name, type=_STRING, s=value.encode())
            else:
                node.attribute.add(name=name, type=_INTS, ints=value)
        return output

    def _add_constant(self, values: NDArray[Any]) -> str:
        name, kind = f"constant.{len(self.graph.initializer)}", _DATA_TYPES[np.dtype(values.dtype).name]
        self.graph.initializer.add(name=name, dims=values.shape, data_type=kind, raw_data=values.tobytes())
        return name

    def serialised(self, output: str) -> bytes:
        """The model with this as its only output, and without the constants that no node reads."""
        del self.graph.output[:]
        self.graph.output.add(name=output).type.tensor_type.elem_type = FLOAT
        used = {name for node in self.graph.node for name in node.input}
        for index, tensor in reversed(list(enumerate(self.graph.initializer))):
            if tensor.name not in used:
                del self.graph.initializer[index]
        return bytes(self._model.SerializeToString())
