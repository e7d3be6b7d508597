"""Outlook's MSG files (MS-OXMSG): a compound file with a storage for each recipient and attachment."""

from __future__ import annotations

import re
import struct
from collections import defaultdict
from pathlib import Path

import olefile

from inspector.formats.mail.mapi import MapiObject, MapiTag
from inspector.formats.ooxml.embedded import OLE_ERRORS, ole_payload, open_compound_file
from inspector.model import DocumentReadError

_VALUE_STREAM = re.compile(r"__substg1\.0_([0-9a-f]{4})(001e|001f|0102)")
_FIXED_STREAM, _OBJECT = "__properties_version1.0", "__substg1.0_3701000d"
_FIXED_VALUE = struct.Struct("<HH4xQ")  # Its type, its tag and its value.
_INTEGER, _TIME = 0x0003, 0x0040
# In bytes, before the first value: for the file's message, a message within it, and a recipient or an attachment.
_TOP_HEADER, _INNER_HEADER, _ROW_HEADER = 32, 24, 8

_Storage = tuple[str, ...]


class _MsgFile:
    def __init__(self, container: olefile.OleFileIO[str]) -> None:
        self._container = container
        self._names: dict[_Storage, set[str]] = defaultdict(set)
        for names in container.listdir():
            path = tuple(name.lower() for name in names)
            for depth, name in enumerate(path):
                self._names[path[:depth]].add(name)

    def _stream(self, *path: str) -> bytes:
        return self._container.openstream(list(path)).read()

    def read(self, storage: _Storage, header: int) -> MapiObject:
        found = MapiObject()
        for name in sorted(self._names[storage]):
            if value := _VALUE_STREAM.fullmatch(name):
                data = self._stream(*storage, name)
                found.damaged |= len(data) < self._container.get_size([*storage, name])
                found.values[int(value[1], 16)] = data.decode("utf-16-le", "replace") if value[2] == "001f" else data
            elif name == _FIXED_STREAM:
                data = self._stream(*storage, name)[header:]
                for kind, tag, number in _FIXED_VALUE.iter_unpack(data[: len(data) - len(data) % _FIXED_VALUE.size]):
                    if kind in (_INTEGER, _TIME):
                        found.values[tag] = number if kind == _TIME else number & 0xFFFFFFFF
            elif name.startswith("__recip_"):
                found.recipients.append(self.read((*storage, name), _ROW_HEADER))
            elif name.startswith("__attach_"):
                found.attachments.append(self.read((*storage, name), _ROW_HEADER))
                found.damaged |= found.attachments[-1].damaged
            elif name == _OBJECT:
                self._read_object((*storage, name), found)
        return found

    def _read_object(self, storage: _Storage, attachment: MapiObject) -> None:
        """An attached message, or an object that was pasted into an RTF body."""
        if any(name == _FIXED_STREAM or _VALUE_STREAM.fullmatch(name) for name in self._names[storage]):
            attachment.message = self.read(storage, _INNER_HEADER)
        elif payload := ole_payload(self._container, storage):
            attachment.values[MapiTag.CONTENT] = payload.content
            attachment.values.setdefault(MapiTag.FILE_NAME, payload.name)


def read_msg(path: Path) -> MapiObject:
    try:
        with open_compound_file(path.read_bytes()) as container:
            return _MsgFile(container).read((), _TOP_HEADER)
    except OLE_ERRORS as error:
        raise DocumentReadError("The Outlook message is damaged: its parts cannot be found.") from error
