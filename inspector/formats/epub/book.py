"""An EPUB's package: its properties, its spine, its table of contents and its files (EPUB 3.3, sections 4 and 5)."""

from __future__ import annotations

import mimetypes
import posixpath
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import unquote, urlsplit

from inspector.formats.html.archive import SavedPart
from inspector.formats.ooxml.markup import Element
from inspector.formats.ooxml.package import Package, PackagePart
from inspector.model import DocumentReadError, Properties, UnsupportedDocumentFormatError
from inspector.model.reasons.office import PartDamage

_CONTAINER, _ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
# The file that each scheme of copy protection adds.
_LICENCES = {
    "META-INF/rights.xml": "Adobe",
    "META-INF/sinf.xml": "Apple FairPlay",
    "META-INF/license.lcpl": "Readium LCP",
    "rights.xml": "Kobo",
}
_EXTRA = ("publisher", "identifier", "subject", "description", "rights")


def _resolved(reference: str, base: str) -> str:
    """The name of the file that an address in the file `base` leads to."""
    path = unquote(reference.strip().partition("#")[0].partition("?")[0])
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(base), path)).lstrip("/")


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _package_document(package: Package) -> PackagePart:
    container = package.part(_CONTAINER, holds_text=False) if _CONTAINER in package else None
    named = [one.get("full-path", "") for one in container.root.iter("{*}rootfile")] if container else []
    for name in (*named, *package.names):
        if name.lower().endswith(".opf") or name in named:
            part = package.part(name) if name in package else None
            if part and part.root.find("{*}spine/{*}itemref") is not None:
                return part
    raise DocumentReadError("The book is damaged: it has no list of its chapters.")


class Book:
    def __init__(self, package: Package) -> None:
        self._package, self._main = package, _package_document(package)
        self._items = {one.get("id"): one for one in self._main.root.iterfind("{*}manifest/{*}item")}
        self._media_types = {self._name_of(one): one.get("media-type", "") for one in self._items.values()}
        self._read: dict[str, SavedPart] = {}
        self.spine = list(dict.fromkeys(self._spine()))
        self._refuse_protected()

    def _name_of(self, item: Element) -> str:
        return _resolved(item.get("href", ""), self._main.name)

    def _spine(self) -> Iterator[str]:
        for reference in self._main.root.iterfind("{*}spine/{*}itemref"):
            if (item := self._items.get(reference.get("idref"))) is None:
                self._package.report_damage(self._main.name, PartDamage.UNLISTED_TARGET)
                continue
            is_page = "html" in item.get("media-type", "html")
            yield self._name_of(item if is_page else self._items.get(item.get("fallback", ""), item))

    def _refuse_protected(self) -> None:
        """Many free books list encrypted files too, but those are only their fonts."""
        package = self._package
        listing = package.part(_ENCRYPTION, holds_text=False) if _ENCRYPTION in package else None
        references = listing.root.iter("{*}CipherReference") if listing else ()
        locked = {_resolved(one.get("URI", ""), "") for one in references}
        scheme = next((name for file, name in _LICENCES.items() if file in package), None)
        # Kobo lists no files, and a licence may stay behind in a book that was unlocked.
        unlisted = scheme and not listing and any(map(self._is_scrambled, self.spine))
        if unlisted or locked.intersection(self.spine):
            raise UnsupportedDocumentFormatError(
                f"The book is protected by DRM{f' ({scheme})' if scheme else ''}, so only its seller's app opens it.",
                "Get a copy without DRM from its publisher.",
            )

    def _is_scrambled(self, name: str) -> bool:
        is_page = name in self._package and "html" in self._media_types[name]
        return is_page and b"<html" not in self._package.read(name).replace(b"\0", b"").lower()

    def properties(self) -> Properties:
        def values(path: str) -> list[str]:
            return [text for one in self._main.root.iterfind("{*}metadata//{*}" + path) if (text := _text(one))]

        return Properties(
            title=next(iter(values("title")), None),
            author=", ".join(values("creator")) or None,
            language=next(iter(values("language")), None),
            created=next(iter(values("date")), None),
            modified=next(iter(values("meta[@property='dcterms:modified']")), None),
            extra=tuple((name, "; ".join(found)) for name in _EXTRA if (found := values(name))),
        )

    def _entries(self) -> Iterator[tuple[str, str]]:
        """Each entry of the table of contents, old or new, with the file that it leads to."""
        for item in self._items.values():
            is_list = "nav" in item.get("properties", "").split() or "dtbncx" in item.get("media-type", "")
            if not is_list or (name := self._name_of(item)) not in self._package:
                continue
            damage = len(self._package.warnings)
            part = self._package.part(name, holds_text=False)
            del self._package.warnings[damage:]  # No text depends on it.
            for link in part.root.iterfind(".//{*}nav[1]//{*}a") if part else ():
                yield _resolved(link.get("href", ""), name), _text(link)
            for point in part.root.iter("{*}navPoint") if part else ():
                target, label = point.find("{*}content"), point.find("{*}navLabel")
                if target is not None and label is not None:
                    yield _resolved(target.get("src", ""), name), _text(label)

    @cached_property
    def titles(self) -> dict[str, str]:
        """For each file, the first entry of the table of contents that leads to it."""
        return {name: title for name, title in reversed(list(self._entries())) if title}

    def document(self, name: str) -> SavedPart | None:
        """A file of the spine. It counts against the limit on unpacked XML, and is reported if it is missing."""
        media_type = self._media_types[name]
        is_picture = media_type.startswith("image/")
        data = self._package.binary(name) if is_picture else self._package.read(name)
        return SavedPart(media_type, data, None, name) if data else None

    def find(self, reference: str, base: str | None = None) -> SavedPart | None:
        """The style sheet, picture or frame that an `href` or `src` in the file `base` names."""
        if urlsplit(reference).netloc or (name := _resolved(reference, base or "")) not in self._package:
            return None
        media_type = self._media_types.get(name) or mimetypes.guess_type(name)[0] or ""
        if media_type.startswith("image/"):
            return SavedPart(media_type, self._package.binary(name), None, name)
        if name not in self._read:
            self._read[name] = SavedPart(media_type, self._package.read(name, holds_text=False), None, name)
        return self._read[name]
