"""TNEF (MS-OXTNEF): the `winmail.dat` in which Outlook sends a formatted body and its attachments."""

from __future__ import annotations

import io

from inspector.formats.mail.mapi import MapiObject, MapiTag
from inspector.intake.mail_signatures import TNEF_SIGNATURE

# Attributes, without their types.
_STARTS_ATTACHMENT, _CODE_PAGE, _MESSAGE_PROPERTIES, _ATTACHMENT_PROPERTIES = 0x9002, 0x9007, 0x9003, 0x9005
_ATTRIBUTE_TAGS = {
    0x8004: MapiTag.SUBJECT,
    0x800C: MapiTag.BODY,
    0x800F: MapiTag.CONTENT,
    0x8010: MapiTag.SHORT_FILE_NAME,
}
_ATTACHMENT_LEVEL = 2
# Types of properties.
_OBJECT, _UNICODE, _MANY = 0x000D, 0x001F, 0x1000
_VARIABLE_TYPES = {_OBJECT, 0x001E, _UNICODE, 0x0102}
_GUID_BYTES = 16
_FIXED_BYTES = {0x0005: 8, 0x0006: 8, 0x0007: 8, 0x0014: 8, 0x0040: 8, 0x0048: _GUID_BYTES}  # Others have four.
_FIRST_NAMED_TAG = 0x8000


class _TnefStream(io.BytesIO):
    def take(self, size: int) -> bytes:
        if len(data := self.read(size)) < size:
            raise EOFError
        return data

    def number(self, size: int = 4) -> int:
        return int.from_bytes(self.take(size), "little")

    def padded(self) -> bytes:
        """A value that follows its length, and is filled up to a multiple of four bytes."""
        data = self.take(self.number())
        self.read(-len(data) % 4)
        return data


def _read_properties(stream: _TnefStream, target: MapiObject) -> None:
    for _ in range(stream.number()):
        flags, tag = stream.number(2), stream.number(2)
        if tag >= _FIRST_NAMED_TAG:
            stream.take(_GUID_BYTES)
            _ = stream.padded() if stream.number() else stream.number()  # Its name is a string or a number.
        kind = flags & ~_MANY
        for _ in range(stream.number() if flags & _MANY or kind in _VARIABLE_TYPES else 1):
            if kind not in _VARIABLE_TYPES:
                target.values.setdefault(tag, stream.number(_FIXED_BYTES.get(kind, 4)))
            elif kind != _OBJECT:
                data = stream.padded()
                target.values[tag] = data.decode("utf-16-le", "replace") if kind == _UNICODE else data
            elif (data := stream.padded()[_GUID_BYTES:]).startswith(TNEF_SIGNATURE):
                target.message = read_tnef(data)
            else:
                target.values[tag] = data


def read_tnef(data: bytes) -> MapiObject:
    message, stream = MapiObject(), _TnefStream(data)
    stream.seek(len(TNEF_SIGNATURE) + 2)  # After the key, which is not used any more.
    end = len(data.rstrip(b"\r\n\0"))  # Gateways add a line end.
    try:
        while stream.tell() < end:
            level, attribute, _ = stream.number(1), stream.number(2), stream.number(2)
            value = stream.take(stream.number())
            stream.read(2)  # A checksum.
            if attribute == _STARTS_ATTACHMENT or (level == _ATTACHMENT_LEVEL and not message.attachments):
                message.attachments.append(MapiObject())
            target = message.attachments[-1] if level == _ATTACHMENT_LEVEL else message
            if attribute in (_MESSAGE_PROPERTIES, _ATTACHMENT_PROPERTIES):
                _read_properties(_TnefStream(value), target)
            elif attribute == _CODE_PAGE:
                message.values[MapiTag.CODE_PAGE] = _TnefStream(value).number()
            elif attribute in _ATTRIBUTE_TAGS:
                target.values[_ATTRIBUTE_TAGS[attribute]] = value
    except EOFError:
        message.damaged = True
    return message
