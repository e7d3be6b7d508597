"""The options that a catalogue remembers, and which files a change in them concerns."""

from __future__ import annotations

import functools
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, cast

from inspector import __version__
from inspector.api import Settings, make_options
from inspector.export import ExportOptions
from inspector.model import Layer, Limits, Ocr, Options

_LIMITS = asdict(Limits())
_EXPORT = {option.name: option.default for option in fields(ExportOptions)}
_READING = [name for name in Settings.__annotations__ if name not in ("password", "limits", "jobs", "isolate")]
_DEFAULTS = {"ocr": Ocr.AUTO, "format": [], **_LIMITS, **_EXPORT}

# Named as the command's options are. The password is not among them.
REMEMBERED = [*_READING, "format", *_EXPORT, *_LIMITS]


@dataclass(frozen=True, slots=True)
class ScanPlan:
    """All that a worker needs to read a file of the folder."""

    folder: Path
    options: Options
    formats: tuple[str, ...]
    export: ExportOptions
    recipe: str  # The settings and the extractor's version, as each row records them.


def tidy(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings to remember, in one form, so that saying the same in other words is no change."""
    known = {name: settings[name] for name in REMEMBERED if name in settings}
    known |= {name: sorted(set(known[name]) - {"text"}) for name in ("format", "include") if name in known}
    return {name: value for name, value in known.items() if value != _DEFAULTS.get(name)}


def make_plan(folder: Path, settings: Mapping[str, Any], password: str | None) -> ScanPlan:
    """Raises ValueError for settings that do not go together, and one of our errors for a tokenizer that is none."""

    def chosen(names: Mapping[str, Any] | list[str]) -> dict[str, Any]:
        return {name: settings[name] for name in names if name in settings}

    if tokenizer := settings.get("tokenizer"):
        from inspector.export.length import length_function

        length_function(tokenizer)  # Otherwise each file would fail on it, and lose its text.
    reading = chosen(_READING) | {"password": password, "limits": Limits(**chosen(_LIMITS))}
    return ScanPlan(
        folder,
        make_options(cast(Settings, reading)),
        ("text", *settings.get("format", ())),
        ExportOptions(**chosen(_EXPORT)),
        json.dumps({"extractor": __version__, **settings}, sort_keys=True),
    )


def as_options(settings: Mapping[str, Any]) -> str:
    """The settings as they would be typed."""
    words = []
    for name, values in settings.items():
        for value in values if isinstance(values, list) else [values]:
            shown = "" if value is True else f" {value:.12g}" if isinstance(value, float) else f" {value}"
            words.append(f"--{name.replace('_', '-')}{shown}")
    return " ".join(words)


def _changes(old: str, new: str) -> dict[str, tuple[Any, Any]]:
    before, after = _DEFAULTS | json.loads(old), _DEFAULTS | json.loads(new)
    pairs = {name: (before.get(name), after.get(name)) for name in before | after}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


@functools.cache
def is_outdated(old: str, new: str, flawed: bool) -> bool:
    """Whether a file read by the old recipe could come out differently by the new one.

    `flawed` says that it gave an error, a warning or no text. OCR of untrusted pages, or a higher limit, changes
    nothing in any other file, and an archive is not read again for that.
    """
    return any(
        flawed or not (after > before if name in _LIMITS else name == "ocr" and Ocr.ALWAYS not in (before, after))
        for name, (before, after) in _changes(old, new).items()
    )


def shows_redacted(recipe: str) -> bool:
    return Layer.REDACTED in json.loads(recipe).get("include", ())


def asks_for_less(old: str, new: str) -> bool:
    """Whether the user has turned away from text that the old recipe gave: a layer, OCR or some pages."""
    changes = _changes(old, new)
    before, after = changes.get("include", (None, None))
    dropped = set(before or ()) - set(after or ())
    return bool(dropped) or "pages" in changes or changes.get("ocr", (None, None))[1] == Ocr.NEVER
