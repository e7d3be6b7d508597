"""CSV and TSV: one sheet, whose cells are the values as they are written."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from inspector.formats.decoding import decode
from inspector.formats.protocols import Item, PartStart
from inspector.formats.sheet_tables import SheetRow, SheetTables
from inspector.intake import Source
from inspector.model import Options, PartKind, Properties, Reference, Run

# Where several fit a file equally well, the first is taken: a value is likelier to hold a comma than a semicolon.
_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)  # Excel's own way to name the delimiter.
_LINE = re.compile(r".*\n|.+")
_SAMPLED_RECORDS = 200
_LEAST_FIT = 0.6  # A sign that splits under a third of the records is no delimiter, but part of a few values.
_LONGEST_VALUE = 2**31 - 1  # The library's own limit is 128 kB. The size of the file is limited already.
_PLAIN = Run("")


def _loose_values(line: str, delimiter: str) -> list[str]:
    """The values of a line in which a quotation mark is unpaired or stands inside a value. Such a mark is text."""
    end = re.escape(delimiter)
    values = re.finditer(rf'(?:^|{end})(?: *"((?:[^"]|"")*+)" *(?={end}|$)|([^{end}]*))', line.rstrip("\n"))
    return [value[2] if value[1] is None else value[1].replace('""', '"') for value in values]


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    """A stray quotation mark spoils only its own line. The library would take the next lines for a value."""
    start = read = 0

    def lines() -> Iterator[str]:
        nonlocal read
        for line in _LINE.finditer(text, start):
            read = line.end()
            yield line[0]

    while start < len(text):
        try:
            for values in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True):
                start = read
                yield values
        except csv.Error:
            end = text.find("\n", start) + 1 or len(text)
            yield _loose_values(text[start:end], delimiter)
            start = end


def _fit(text: str, delimiter: str) -> float:
    """How well a delimiter fits: by how many of the first records it splits, and how many into the same number."""
    records = [values for values in islice(_records(text, delimiter), _SAMPLED_RECORDS) if values]
    widths = Counter(len(values) for values in records if len(values) > 1)
    # A value that still has its quotation marks was not cut where they end.
    misquoted = sum(any(value[:1] == '"' or value[-1:] == '"' for value in values) for values in records)
    return (widths.total() + max(widths.values(), default=0) - misquoted) / (len(records) or 1)


def _delimiter(text: str, kind: str) -> str:
    fits = {one: _fit(text, one) for one in _DELIMITERS}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] >= _LEAST_FIT else "\t" if kind == "tsv" else ","


def _rows(text: str, delimiter: str) -> Iterator[SheetRow]:
    for number, values in enumerate(_records(text, delimiter), 1):
        texts = list(map(str.strip, values))
        columns: Sequence[int] = range(1, len(texts) + 1)
        if not all(texts):
            columns, texts = [at for at, text in enumerate(texts, 1) if text], list(filter(None, texts))
        yield SheetRow(number, columns, texts, [_PLAIN] * len(texts))


def read(source: Source, options: Options) -> Iterator[Item]:
    decoded = decode(source.path.read_bytes(), options.encoding, [source.encoding])
    yield from decoded.warnings
    yield Properties(encoding=decoded.encoding)
    csv.field_size_limit(_LONGEST_VALUE)
    text = decoded.text
    if declared := _DECLARED.match(text):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = _delimiter(text, source.kind)
    yield PartStart(Reference.to(PartKind.SHEET, 1))
    yield from SheetTables(options.limits).blocks(_rows(text, delimiter))
