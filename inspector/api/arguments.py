"""Checking the arguments of the API. A wrong type raises `TypeError` and a wrong value `ValueError`."""

from __future__ import annotations

import codecs
import inspect
import io
import os
from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from typing import TypedDict, TypeVar

from inspector.intake import Origin, Upload
from inspector.intake.uploads import UNNAMED, BinaryFile
from inspector.model import DocumentReadError, ExtractedDocument, Layer, Limits, Ocr, Options
from inspector.model.options import parse_pages

E = TypeVar("E", bound=StrEnum)

# What the functions that read a document take: a path, an address, or the content.
Input = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryFile


class Settings(TypedDict, total=False):
    """The keyword arguments of the functions that read a document. They mirror the command's options."""

    password: str | None
    pages: str | int | Iterable[int] | None
    ocr: str
    lang: str | Iterable[str]
    include: str | Iterable[str]
    fold: bool
    join_hyphens: bool
    encoding: str | None
    select: str | Iterable[str]
    render: bool
    attachments: bool
    limits: Limits
    timeout: float | None
    jobs: int | None
    isolate: bool


# The settings that take one plain value: its type, and how a message names that.
_PLAIN: dict[str, tuple[type | tuple[type, ...], str]] = {
    "password": (str, "a string"),
    "encoding": (str, "an encoding's name, such as 'cp1252'"),
    "limits": (Limits, "an inspector.Limits, as in Limits(max_pages=100_000)"),
    "jobs": (int, "a whole number above 0"),
    **dict.fromkeys(["fold", "join_hyphens", "render", "attachments", "isolate"], (bool, "True or False")),
}


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    """The value is not shown, since it may be a password or a document's text."""
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def string_list(name: str, value: str | Iterable[str] | None) -> tuple[str, ...]:
    """An argument that takes one string or several."""
    if value is None:
        return ()
    values = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
    for one in values:
        if not isinstance(one, str):
            raise wrong_type(name, "a string or a list of strings", one)
    return values


def _choice(name: str, kind: type[E], value: object) -> E:
    if value not in list(kind):
        raise ValueError(f"{name} must be one of {', '.join(repr(one.value) for one in kind)}, not {value!r}")
    return kind(str(value))


def _pages(value: str | int | Iterable[int] | None) -> tuple[range, ...] | None:
    if value is None:
        return None
    if not isinstance(value, str | int | Iterable):
        raise wrong_type("pages", "a list such as '1-5,9', or page numbers", value)
    if not (written := str(value) if isinstance(value, str | int) else ",".join(map(str, value))):
        raise ValueError("pages is empty; write them as in 1-5,9, or leave it out for all pages")
    return parse_pages(written)


def _languages(value: str | Iterable[str] | None) -> tuple[str, ...]:
    languages = tuple(" ".join(string_list("lang", value)).replace("+", " ").replace(",", " ").split())
    if languages:
        from inspector.ocr.languages import readable_languages

        try:
            readable_languages(languages)
        except DocumentReadError as error:
            raise ValueError(f"{error.message} {error.remedy}") from error
    return languages


def checked_encoding(name: str | None) -> str | None:
    try:
        b"a".decode(name or "ascii", "replace")
    except (LookupError, ValueError) as error:
        raise ValueError(f"encoding must be the name of a text encoding, such as 'cp1252', not {name!r}") from error
    return name


def _check_plain(settings: Settings) -> None:
    for name, value in settings.items():
        if name in Limits.__dataclass_fields__ and name not in Settings.__annotations__:
            raise TypeError(f"{name} is a limit; pass it as limits=inspector.Limits({name}=...)")
        if name not in Settings.__annotations__:
            raise TypeError(f"there is no argument '{name}'; the arguments are {', '.join(Settings.__annotations__)}")
        kind, wanted = _PLAIN.get(name, (object, ""))
        if value is not None and not isinstance(value, kind):
            raise wrong_type(name, wanted, value)
    if (jobs := settings.get("jobs")) is not None and jobs < 1:
        raise ValueError(f"jobs must be a whole number above 0, not {jobs}")


def make_options(settings: Settings, layout: bool = True) -> Options:
    """Check the settings and turn them into the pipeline's `Options`."""
    _check_plain(settings)
    limits, timeout = settings.get("limits") or Limits(), settings.get("timeout")
    return Options(
        password=settings.get("password"),
        pages=_pages(settings.get("pages")),
        ocr=_choice("ocr", Ocr, settings.get("ocr", Ocr.AUTO)),
        languages=_languages(settings.get("lang")),
        include=frozenset(_choice("include", Layer, one) for one in string_list("include", settings.get("include"))),
        layout=layout,
        fold=bool(settings.get("fold")),
        join_hyphens=bool(settings.get("join_hyphens")),
        encoding=checked_encoding(settings.get("encoding")),
        select=string_list("select", settings.get("select")),
        render=bool(settings.get("render")),
        attachments=settings.get("attachments") is not False,
        limits=limits if timeout is None else replace(limits, timeout=timeout),
    )


def origin_of(source: Input, name: str | None) -> Origin:
    if name is not None and not isinstance(name, str):
        raise wrong_type("name", "a string, such as 'report.pdf'", name)
    if isinstance(source, bytes | bytearray | memoryview):
        return Upload(source, name or UNNAMED)
    if isinstance(source, str | os.PathLike):
        if name is not None:
            raise TypeError("name goes only with bytes or a binary file; a path has its own name")
        return os.fsdecode(source)
    if not callable(getattr(source, "read", None)):
        raise wrong_type("the document", "a path, bytes or a binary file", source)
    if getattr(source, "closed", False):
        raise ValueError("the file is closed; pass it while it is open")
    if isinstance(source, io.TextIOBase | codecs.StreamReaderWriter):
        raise TypeError("the file is in text mode; open it in binary mode, with 'rb', or pass its bytes")
    if inspect.iscoroutinefunction(source.read):
        raise TypeError("the file is asynchronous; pass its bytes, as from await file.read()")
    # In a web framework's upload, `name` is that of the form's field.
    own_name = getattr(source, "filename", None) or getattr(source, "name", None)
    return Upload(source, name or (own_name if isinstance(own_name, str) else UNNAMED))


def require_document(value: object) -> None:
    if not isinstance(value, ExtractedDocument):
        raise wrong_type("document", "the ExtractedDocument that inspector.extract returns", value)
