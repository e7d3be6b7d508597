"""The options that a catalogue remembers, and which files must be read again when they change.

A recipe is the JSON of the settings and the program's version. Each row records the recipe by which it was read.
"""

from __future__ import annotations

import functools
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple, cast

from inspector import __version__
from inspector.api.arguments import Settings, make_options
from inspector.export import ExportOptions
from inspector.model import Layer, Limits, Ocr, Options
from inspector.plugins import installed_plugins

SettingValue = bool | float | str | list[str]
ScanSettings = Mapping[str, SettingValue]  # Keyed by the names in `REMEMBERED`.

_LIMITS = asdict(Limits())
_EXPORT = {option.name: option.default for option in fields(ExportOptions)}
_READING = [
    name for name in Settings.__annotations__ if name not in ("password", "limits", "timeout", "jobs", "isolate")
]
_DEFAULTS = {"ocr": Ocr.AUTO, "attachments": True, "format": [], **_LIMITS, **_EXPORT}

# The names are those of the command's options. The password is not among them.
REMEMBERED = [*_READING, "format", *_EXPORT, *_LIMITS]


@dataclass(frozen=True, slots=True)
class ScanPlan:
    """All that a worker needs to read a file of the folder."""

    folder: Path
    options: Options
    formats: tuple[str, ...]
    export: ExportOptions
    recipe: str


def _items(settings: ScanSettings, name: str) -> list[str]:
    """The values of an option that may repeat."""
    return cast(list[str], settings.get(name, []))


def normalise(settings: ScanSettings) -> ScanSettings:
    """Sort the lists and drop the defaults, so that equivalent options give the same recipe."""
    known = {name: settings[name] for name in REMEMBERED if name in settings}
    known |= {name: sorted(set(_items(known, name)) - {"text"}) for name in ("format", "include") if name in known}
    return {name: value for name, value in known.items() if value != _DEFAULTS.get(name)}


def installed_extractor() -> str:
    """The versions of this program and of its plug-ins, as a recipe records them."""
    return " ".join([__version__, *installed_plugins()])


def make_plan(folder: Path, settings: ScanSettings, password: str | None) -> ScanPlan:
    """Raises a `ValueError` for settings that conflict, and a `FileValidationError` for a bad tokenizer file."""

    def chosen(names: Iterable[str]) -> dict[str, Any]:
        """These settings as keyword arguments."""
        return {name: settings[name] for name in names if name in settings}

    if tokenizer := settings.get("tokenizer"):
        from inspector.export.length import length_function

        length_function(str(tokenizer))  # Otherwise each file would fail on it, and lose its text.
    reading = chosen(_READING) | {"password": password, "limits": Limits(**chosen(_LIMITS))}
    return ScanPlan(
        folder,
        make_options(cast(Settings, reading)),
        ("text", *_items(settings, "format")),
        ExportOptions(**chosen(_EXPORT)),
        json.dumps({"extractor": installed_extractor(), **settings}, sort_keys=True),
    )


def as_options(settings: ScanSettings) -> str:
    """The settings as they would be typed."""
    words = []
    for name, values in settings.items():
        for value in values if isinstance(values, list) else [values]:
            option = name.replace("_", "-")
            if isinstance(value, bool):
                words.append(f"--{option}" if value else f"--no-{option}")
            else:
                words.append(f"--{option} {value:.12g}" if isinstance(value, float) else f"--{option} {value}")
    return " ".join(words)


class _SettingChange(NamedTuple):
    before: SettingValue | None
    after: SettingValue | None


def _changes(old: str, new: str) -> dict[str, _SettingChange]:
    """The settings that differ between two recipes."""
    before, after = _DEFAULTS | json.loads(old), _DEFAULTS | json.loads(new)
    changes = {name: _SettingChange(before.get(name), after.get(name)) for name in before | after}
    return {name: change for name, change in changes.items() if change.before != change.after}


def _concerns_only_flawed_files(name: str, change: _SettingChange) -> bool:
    """A higher limit, or turning OCR of untrusted pages on or off, changes nothing in a healthy file."""
    if name in _LIMITS and isinstance(change.before, int | float) and isinstance(change.after, int | float):
        return change.after > change.before
    return name == "ocr" and Ocr.ALWAYS not in change


@functools.cache
def is_outdated(old: str, new: str, flawed: bool) -> bool:
    """Whether a file read by the old recipe could come out differently by the new one.

    `flawed` says that the file gave an error, a warning or no text.
    """
    return any(flawed or not _concerns_only_flawed_files(name, change) for name, change in _changes(old, new).items())


def _included_layers(recipe: str) -> set[str]:
    return set(json.loads(recipe).get("include", ()))


def shows_redacted(recipe: str) -> bool:
    return Layer.REDACTED in _included_layers(recipe)


def asks_for_less(old: str, new: str) -> bool:
    """Whether the user no longer wants text that the old recipe gave: a layer, OCR, some pages or attachments."""
    changes = _changes(old, new)
    ocr_turned_off = "ocr" in changes and changes["ocr"].after == Ocr.NEVER
    other_parts = "pages" in changes or "attachments" in changes
    return bool(_included_layers(old) - _included_layers(new)) or other_parts or ocr_turned_off
