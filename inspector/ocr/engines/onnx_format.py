"""The few fields of the ONNX format that `quantisation` reads and writes. Protobuf keeps all others as they are.

The `onnx` package has the same classes, but importing it takes longer than recognising a short page.
"""

from __future__ import annotations

from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

# From onnx.proto: each field's name, number and type. A type in a list is repeated.
_MESSAGES: dict[str, dict[str, tuple[int, str | list[str]]]] = {
    "Model": {"graph": (7, "Graph"), "opset_import": (8, ["OperatorSet"])},
    "OperatorSet": {"domain": (1, "string"), "version": (2, "int64")},
    "Graph": {"node": (1, ["Node"]), "initializer": (5, ["Tensor"])},
    "Node": {
        "input": (1, ["string"]),
        "output": (2, ["string"]),
        "op_type": (4, "string"),
        "attribute": (5, ["Attribute"]),
        "domain": (7, "string"),
    },
    "Attribute": {"name": (1, "string"), "i": (3, "int64"), "ints": (8, ["int64"]), "type": (20, "int32")},
    "Tensor": {"dims": (1, ["int64"]), "data_type": (2, "int32"), "name": (8, "string"), "raw_data": (9, "bytes")},
}
FLOAT, UINT8 = 1, 2  # Values of a tensor's `data_type`.
INTS = 7  # A value of an attribute's `type`.


def parse_model(data: bytes) -> Any:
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
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Model")).FromString(data)
