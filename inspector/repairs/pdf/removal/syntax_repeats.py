"""Removes the repeats of secrets from a file's syntax: from comments, and from the names that an author chooses.

Other names stay, since a secret may well hold a word of the format itself, such as Page or Black.
"""

from __future__ import annotations

import re
from collections.abc import Callable

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.objects import catalog_entry, entries, name_at
from inspector.repairs.pdf.content.syntax import decoded_name, operations, text_string
from inspector.repairs.pdf.objects import Object, new_stream, set_stream, walk
from inspector.repairs.pdf.removal.resources import StoredStream

_COMMENT = re.compile(rb"%[^\r\n]*")
_TAG = re.compile(rb"/([^\s\0()<>\[\]{}/%]+)(?=\s*(?:BMC|MP|<<|/\S+\s+(?:BDC|DP)))")
_MARKING = "BMC", "BDC", "MP", "DP"
_MEANINGFUL = "Off", "OC", "Artifact", "Span", "Tx", "ReversedChars"  # Viewers act on these states and tags.
_STATE_KEYS = "AS", "V", "DV"


class SyntaxRepeatRemover:
    def __init__(self, document: pymupdf.Document, has_secret: Callable[[str], bool]) -> None:
        self._document, self._has_secret = document, has_secret
        self._new_names: dict[str, str] = {}
        self.removed = 0

    def _is_telling(self, name: str) -> bool:
        return name not in _MEANINGFUL and self._has_secret(name.replace("_", " "))

    def _new_name(self, name: str) -> str:
        self.removed += 1
        return self._new_names.setdefault(name, f"Redacted{len(self._new_names) + 1}")

    def _rename_keys(self, dictionary: Object) -> None:
        for key, value in list(entries(dictionary)):
            if self._is_telling(name := mupdf.pdf_to_name(key)):
                mupdf.pdf_dict_puts(dictionary, self._new_name(name), value)
                mupdf.pdf_dict_del(dictionary, key)

    def clean_names(self) -> None:
        """Renames the states of check boxes and radio buttons, and the author's own types of tag."""
        roles = mupdf.pdf_dict_gets(catalog_entry(self._document, "StructTreeRoot"), "RoleMap")
        own_tags = {mupdf.pdf_to_name(key) for key, _ in entries(roles)}
        self._rename_keys(roles)
        for holder, key in walk(self._document):
            for _, states in entries(holder) if key == "AP" else ():
                if not mupdf.pdf_is_stream(states):
                    self._rename_keys(states)
            is_field = name_at(holder, "Subtype") == "Widget" or key in ("Fields", "Kids", "Parent")
            is_tag = name_at(holder, "S") in own_tags
            for entry in _STATE_KEYS if is_field else ("S",) if is_tag else ():
                if self._is_telling(name := name_at(holder, entry)):
                    mupdf.pdf_dict_puts(holder, entry, mupdf.pdf_new_name(self._new_name(name)))

    def clean_stream(self, stored: StoredStream) -> None:
        """Drops the comments and renames the tags that have a secret. Only a stream that may have one is parsed."""
        data = stored.data
        in_comments = any(self._has_secret(text_string(comment)) for comment in set(_COMMENT.findall(data)))
        if not in_comments and not any(self._is_telling(decoded_name(tag)) for tag in set(_TAG.findall(data))):
            return
        comments: list[slice] = []
        edits = []
        for operation in operations(data, comments):
            tag = _TAG.match(data, operation.start) if operation.operator in _MARKING else None
            if tag and self._is_telling(operation.name):
                edits.append((*tag.span(1), self._new_name(operation.name).encode()))
        telling = [one for one in comments if self._has_secret(text_string(data[one]))]
        self.removed += len(telling)
        edits += [(one.start, one.stop, b"") for one in telling]
        if not edits:
            return
        edited = bytearray(data)
        for start, end, replacement in sorted(edits, reverse=True):
            edited[start:end] = replacement
        if mupdf.pdf_is_stream(stored.source):
            set_stream(self._document, stored.source, bytes(edited))
        else:
            mupdf.pdf_dict_puts(stored.source, "Contents", new_stream(self._document, bytes(edited)))
