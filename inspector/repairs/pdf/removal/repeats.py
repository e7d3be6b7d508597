"""Removes the repeats of secrets from every string of a file, whatever the string is for."""

from __future__ import annotations

import re
from collections.abc import Collection
from urllib.parse import unquote

import pymupdf
from pymupdf import mupdf

from inspector.checks.secrets import Secrets
from inspector.formats.pdf import internals
from inspector.formats.pdf.objects import catalog_entry, elements, entries, is_new, name_at, text_at
from inspector.model.blocks import REDACTION_MARK
from inspector.repairs.pdf.content.pages import EditablePage
from inspector.repairs.pdf.objects import Object, delete_keys, set_stream, stream_data, walk
from inspector.repairs.pdf.stored_strings import TECHNICAL_KEYS, TEXT_STREAM_KEYS, decoded_text, with_texts_changed
from inspector.text.words import letters_and_digits

_IDENTIFIER_KEYS = "Names", "Limits", "Dest", "D"  # Other objects refer to these, so they must stay distinct.
_DESCRIPTION_KEYS = "ActualText", "Alt", "E"
_STANDARD_KEYS = "Title", "Author", "Subject", "Keywords", "Creator", "Producer", "Names", "Kids", *TECHNICAL_KEYS
_PAGE_PREVIEWS = re.compile(r"<(\w+):(Thumbnails|PageInfo)\b.*?</\1:\2>", re.DOTALL)


class PdfRepeatRemover:
    """`hidden` has passages that were removed from pages and are no secret. Only their tags must not keep them."""

    def __init__(self, document: pymupdf.Document, secrets: Secrets | None, hidden: Collection[str]) -> None:
        self._document, self._secrets = document, secrets
        self._hidden = set(filter(None, map(letters_and_digits, hidden)))
        self._identifiers: dict[str, str] = {}
        self.removed = 0

    def _masked(self, text: str) -> str:
        pieces = []
        for piece in text.split(REDACTION_MARK):
            for start, end in reversed(self._secrets.find(piece) if self._secrets else ()):
                piece = piece[:start] + REDACTION_MARK + piece[end:]
            pieces.append(piece)
        return REDACTION_MARK.join(pieces)

    def has_secret(self, text: str) -> bool:
        return any(self._masked(spelling) != spelling for spelling in {text, unquote(text)})

    def _describes_hidden(self, text: str) -> bool:
        letters = letters_and_digits(text)
        return any(passage in letters for passage in self._hidden)

    def _identifier(self, text: str) -> str:
        return self._identifiers.setdefault(text, f"{REDACTION_MARK} {len(self._identifiers) + 1}")

    def _new_value(self, value: Object, key: str, is_identifier: bool) -> Object | None:
        """What takes the place of a string or a name, if anything must. A stream of text is changed in place."""
        if mupdf.pdf_is_stream(value) and key in TEXT_STREAM_KEYS:
            text, encoding = decoded_text(stream_data(value))
            if (new := with_texts_changed(_PAGE_PREVIEWS.sub("", text), self._masked)) != text:
                set_stream(self._document, value, new.encode(encoding, "xmlcharrefreplace"))
                self.removed += 1
        elif mupdf.pdf_is_name(value) and key in ("Dest", "D") and self.has_secret(name := mupdf.pdf_to_name(value)):
            return mupdf.pdf_new_name(self._identifier(name))
        elif mupdf.pdf_is_string(value) and key not in TECHNICAL_KEYS:
            text = mupdf.pdf_to_text_string(value)
            if key in _DESCRIPTION_KEYS and self._describes_hidden(text):
                return Object()
            if self.has_secret(text):
                new = with_texts_changed(text, self._masked) if key in ("RC", "RV") else self._masked(text)
                new = REDACTION_MARK if self.has_secret(new) else new
                return mupdf.pdf_new_text_string(self._identifier(text) if is_identifier else new)
        return None

    def _clean_array(self, array: Object, key: str) -> None:
        items = elements(array)
        if items and mupdf.pdf_to_name(items[0]) in ("Indexed", "I"):  # Its string is a table of colours.
            return
        for at, value in enumerate(items):
            if (new := self._new_value(value, key, key in _IDENTIFIER_KEYS)) is not None:
                mupdf.pdf_array_put(array, at, new)
                self.removed += 1

    def _clean_dictionary(self, dictionary: Object, own_key: str) -> None:
        is_field = any(internals.exists(mupdf.pdf_dict_gets(dictionary, key)) for key in ("FT", "Kids"))
        is_field = is_field or name_at(dictionary, "Subtype") == "Widget"
        is_signature = internals.exists(mupdf.pdf_dict_gets(dictionary, "ByteRange"))
        for name, value in entries(dictionary):
            key = mupdf.pdf_to_name(name)
            if is_signature and key == "Contents":
                continue
            if key == "A" and self.has_secret(text_at(value, "URI")):  # A masked address would lead nowhere.
                new: Object | None = Object()
            else:
                new = self._new_value(value, key, key in _IDENTIFIER_KEYS or (is_field and key == "T"))
            if new is not None and internals.exists(new):
                mupdf.pdf_dict_put(dictionary, name, new)
            elif new is not None:
                mupdf.pdf_dict_del(dictionary, name)
            if own_key in ("Info", "Dests") and key not in _STANDARD_KEYS and self.has_secret(key):
                mupdf.pdf_dict_puts(dictionary, self._identifier(key), mupdf.pdf_dict_get(dictionary, name))
                mupdf.pdf_dict_del(dictionary, name)
            self.removed += new is not None

    def _sort_name_trees(self) -> None:
        """Viewers search these by halves, so a tree with a renamed key is made one sorted list."""
        for _, tree in entries(catalog_entry(self._document, "Names")):
            pairs, waiting, seen = list[tuple[Object, Object]](), [tree], set[int]()
            while waiting:
                if is_new(node := waiting.pop(), seen):
                    items = elements(mupdf.pdf_dict_gets(node, "Names"))
                    pairs += zip(items[::2], items[1::2], strict=False)
                    waiting += elements(mupdf.pdf_dict_gets(node, "Kids"))
            if any(mupdf.pdf_to_text_string(key).startswith(REDACTION_MARK) for key, _ in pairs):
                delete_keys(tree, "Kids", "Limits")
                names = mupdf.pdf_dict_put_array(tree, mupdf.PDF_ENUM_NAME_Names, 2 * len(pairs))
                for key, value in sorted(pairs, key=lambda pair: _sort_key(pair[0])):
                    mupdf.pdf_array_push(names, key)
                    mupdf.pdf_array_push(names, value)

    def clean_objects(self) -> None:
        for holder, key in walk(self._document):
            if key not in TECHNICAL_KEYS:
                (self._clean_array if mupdf.pdf_is_array(holder) else self._clean_dictionary)(holder, key)
        if self._identifiers:
            self._sort_name_trees()

    def clean_marked_content(self, page: EditablePage) -> None:
        """A page's instructions may have strings of their own, such as replacement text."""
        for part in page.parts:
            for marked in part.painted.marked:
                if any(map(self.has_secret, marked.texts)):
                    marked.remove_words()
                    self.removed += 1
        page.write_edits()


def _sort_key(string: Object) -> bytes:
    return str(mupdf.pdf_to_str_buf(string)).encode(errors="surrogateescape")
