"""What the window remembers between runs."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QSettings

from inspector.gui.state.location import Location
from inspector.intake import without_credentials

_RECENT_FILES = 8
_REMEMBERED_PLACES = 200  # More files than anyone returns to, and few enough to write at once.


class TabAddress(NamedTuple):
    """What a tab shows."""

    location: str  # A file, an address, a folder or a catalogue.
    folder: str | None = None  # The scanned folder that it was opened from.


class OpenTabs(NamedTuple):
    addresses: Sequence[TabAddress] = ()
    current: int = 0


class PaneLayout(NamedTuple):
    splitters: Mapping[str, QByteArray]  # Qt's saved state of each, by name.
    hidden: frozenset[str]  # The names of the panes that the user has hidden.
    finding_filter: Mapping[str, str]  # The filter of the list of findings, by its fields.


class Preferences:
    """A value that is missing or damaged reads as its default."""

    def __init__(self) -> None:
        self._store = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "document-inspector", "window")

    @property
    def appearance(self) -> str:
        return str(self._store.value("appearance", "System"))

    @appearance.setter
    def appearance(self, name: str) -> None:
        self._store.setValue("appearance", name)

    @property
    def geometry(self) -> QByteArray:
        return self._bytes("geometry")

    @geometry.setter
    def geometry(self, geometry: QByteArray) -> None:
        self._store.setValue("geometry", geometry)

    @property
    def recent(self) -> list[str]:
        """The newest first."""
        return self._names("recent")

    def remember(self, location: str) -> None:
        """Put a file first among the recent ones, without an address's credentials."""
        self._set_names("recent", list(dict.fromkeys([without_credentials(location), *self.recent]))[:_RECENT_FILES])

    def forget_files(self) -> None:
        """Clear everything that names a file."""
        for key in "recent", "places", "tabs", "folder-views":
            self._store.remove(key)

    def forget_everything(self) -> None:
        """Only the appearance stays, as it is on the screen."""
        for key in set(self._store.allKeys()) - {"appearance"}:
            self._store.remove(key)
        self.write()
        of_qt = QSettings(QSettings.Scope.UserScope, "QtProject")  # Where Qt's own file dialog notes its folders.
        for key in "history", "lastVisited":
            of_qt.remove(f"FileDialog/{key}")

    @property
    def layout(self) -> PaneLayout:
        keys = (key for key in self._store.allKeys() if key.startswith("splitters/"))
        splitters = {key.removeprefix("splitters/"): self._bytes(key) for key in keys}
        if three_panes := splitters.get("upper"):  # Version 0.1 had the tree, the text and the page in one splitter.
            splitters.setdefault("reading", _without_first_pane(three_panes))
        return PaneLayout(splitters, frozenset(self._names("hidden-panes")), _strings(self._json("finding-filter")))

    @layout.setter
    def layout(self, layout: PaneLayout) -> None:
        for name, state in layout.splitters.items():
            self._store.setValue(f"splitters/{name}", state)
        self._set_names("hidden-panes", sorted(layout.hidden))
        self._set_json("finding-filter", layout.finding_filter)

    @property
    def tabs(self) -> OpenTabs:
        match self._json("tabs"):
            case {"open": list(entries), "current": int(current)}:
                return OpenTabs([address for entry in entries if (address := _tab_address(entry))], current)
        return OpenTabs()

    @tabs.setter
    def tabs(self, tabs: OpenTabs) -> None:
        entries = [{"location": without_credentials(one.location), "folder": one.folder} for one in tabs.addresses]
        self._set_json("tabs", {"open": entries, "current": tabs.current})

    def place_in(self, location: str) -> Location:
        """Where the user left this file."""
        match self._by_location("places").get(without_credentials(location)):
            case {"part": int(part), "block": int() | None as block} if part >= 0 and (block or 0) >= 0:
                return Location(part, block)
        return Location()

    def remember_place(self, location: str, place: Location) -> None:
        places, name = self._by_location("places"), without_credentials(location)
        places.pop(name, None)
        if place.block_only != Location():
            places[name] = {"part": place.part, "block": place.block}
        self._set_json("places", dict(list(places.items())[-_REMEMBERED_PLACES:]))

    def folder_view(self, location: str) -> dict[str, str]:
        """A folder's filter and order, as the user left them."""
        return _strings(self._by_location("folder-views").get(location))

    def remember_folder_view(self, location: str, view: Mapping[str, str]) -> None:
        views = self._by_location("folder-views")
        views.pop(location, None)
        self._set_json("folder-views", dict([*views.items(), (location, view)][-_REMEMBERED_PLACES:]))

    def write(self) -> None:
        self._store.sync()

    def _by_location(self, key: str) -> dict[str, object]:
        return stored if isinstance(stored := self._json(key), dict) else {}

    def _json(self, key: str) -> object:
        try:
            return json.loads(bytes(self._bytes(key).data()))
        except ValueError:
            return None

    def _set_json(self, key: str, value: object) -> None:
        self._store.setValue(key, QByteArray(json.dumps(value).encode()))

    def _names(self, key: str) -> list[str]:
        return [name for name in bytes(self._bytes(key).data()).decode("utf-8", "surrogatepass").split("\0") if name]

    def _set_names(self, key: str, names: Sequence[str]) -> None:
        """They are kept as bytes, since not every file's name is valid Unicode."""
        self._store.setValue(key, QByteArray("\0".join(names).encode("utf-8", "surrogatepass")))

    def _bytes(self, key: str) -> QByteArray:
        value = self._store.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()


def _without_first_pane(state: QByteArray) -> QByteArray:
    """A splitter's state is a marker, a version, the number of panes and their sizes, in four bytes each."""
    data = bytes(state.data())
    return QByteArray(data[:8] + (2).to_bytes(4) + data[16:])


def _strings(stored: object) -> dict[str, str]:
    return {name: value for name, value in stored.items() if isinstance(value, str)} if isinstance(stored, dict) else {}


def _tab_address(entry: object) -> TabAddress | None:
    match entry:
        case {"location": str(location), "folder": str() | None as folder} if location:
            return TabAddress(location, folder)
    return None
