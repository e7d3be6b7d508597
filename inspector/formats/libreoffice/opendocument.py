"""Prepares an OpenDocument file for LibreOffice: marks what it would lose, and decrypts it, as it takes no password.

The encryption is that of ODF 1.3 part 2, 3.4, and of the whole package as LibreOffice has written it since 24.8.
"""

from __future__ import annotations

import copy
import hashlib
import io
import zipfile
import zlib
from base64 import b64decode
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from inspector.formats.libreoffice.hidden_sections import mark_hidden
from inspector.formats.libreoffice.hidden_shapes import mark_hidden_shapes
from inspector.formats.libreoffice.shaded_sections import shade_sections
from inspector.formats.libreoffice.stored_values import keep_stored_values
from inspector.formats.ooxml.encryption import password_error
from inspector.formats.ooxml.markup import Element
from inspector.formats.ooxml.package import Package, UnpackBudget
from inspector.formats.ooxml.parsing import parse_xml
from inspector.intake import Source
from inspector.model import Limits, Options
from inspector.model.options import MEGABYTE

_MANIFEST, _CONTENT, _STYLES, _WHOLE = "META-INF/manifest.xml", "content.xml", "styles.xml", "encrypted-package"
# In bytes: the key size where the manifest names none.
_DEFAULT_KEY_SIZE = 16
# zlib takes a machine integer as its limit, and the option may be infinite.
_LARGEST_LIMIT = 2**62


class ConversionInput(NamedTuple):
    """A file as LibreOffice should get it."""

    data: bytes
    names_language: bool


def _attributes(element: Element | None) -> dict[str, str]:
    return {} if element is None else {name.rpartition("}")[2]: value for name, value in element.items()}


def _key(encryption: Element, password: str) -> bytes:
    start = _attributes(encryption.find("{*}start-key-generation")).get("start-key-generation-name", "sha1")
    seed = hashlib.new("sha256" if start.lower().endswith("sha256") else "sha1", password.encode()).digest()
    how = _attributes(encryption.find("{*}key-derivation"))
    salt, size = b64decode(how["salt"]), int(how.get("key-size", _DEFAULT_KEY_SIZE))
    if "argon2-lanes" not in how:
        return hashlib.pbkdf2_hmac("sha1", seed, salt, int(how["iteration-count"]), size)
    from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

    rounds, lanes, memory = (int(how[f"argon2-{name}"]) for name in ("iterations", "lanes", "memory"))
    return Argon2id(salt=salt, length=size, iterations=rounds, lanes=lanes, memory_cost=memory).derive(seed)


def _decrypt(data: bytes, encryption: Element, password: str, limits: Limits) -> bytes:
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.decrepit.ciphers.algorithms import Blowfish
    from cryptography.hazmat.decrepit.ciphers.modes import CFB
    from cryptography.hazmat.primitives.ciphers import Cipher, aead, algorithms, modes

    how, key = _attributes(encryption.find("{*}algorithm")), _key(encryption, password)
    name, vector = how["algorithm-name"], b64decode(how["initialisation-vector"])
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        if name.endswith("gcm"):
            packed = aead.AESGCM(key).decrypt(vector, data.removeprefix(vector), None)
        elif name.endswith("cbc"):
            packed = Cipher(algorithms.AES(key), modes.CBC(vector)).decryptor().update(data)
        else:
            packed = Cipher(Blowfish(key), CFB(vector)).decryptor().update(data)
        plain = inflater.decompress(packed, int(min(limits.max_xml_mb * MEGABYTE, _LARGEST_LIMIT)) + 1)
    except (InvalidTag, zlib.error) as error:
        raise password_error(password) from error
    UnpackBudget(limits).check(len(plain))
    if not inflater.eof:
        raise password_error(password)
    return plain


def _rewritten(package: Package, change: Callable[[str], bytes]) -> bytes:
    """Members get no date, so that the same file gives the same bytes and is converted only once."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in package.names:
            package.budget.spend(len(data := change(name)))
            archive.writestr(zipfile.ZipInfo(name), data)
    return file.getvalue()


def _without_encryption(path: Path, options: Options) -> bytes:
    """The file without its encryption, once it is known to stay within the limit on unpacked XML."""
    with closing(Package(path, UnpackBudget(options.limits), path.parent)) as package:
        manifest = package.part(_MANIFEST)
        entries = manifest.root.iterfind("{*}file-entry/{*}encryption-data") if manifest else ()
        locked = {_attributes(one.getparent()).get("full-path"): one for one in entries}
        if not locked or manifest is None:
            return path.read_bytes()
        if not (password := options.password):
            raise password_error(None)
        if _WHOLE in locked:
            whole = _decrypt(package.binary(_WHOLE), locked[_WHOLE], password, options.limits)
            Package(io.BytesIO(whole), package.budget, path.parent).close()  # Opening it checks the limit.
            return whole
        etree.strip_elements(listing := copy.deepcopy(manifest.root), "{*}encryption-data")

        def plain(name: str) -> bytes:
            data = etree.tostring(listing) if name == _MANIFEST else package.binary(name)
            return _decrypt(data, locked[name], password, options.limits) if name in locked else data

        return _rewritten(package, plain)


def _adjust(kind: str, content: Element, styles: Element | None, limits: Limits) -> bool:
    """Returns whether the content may have changed."""
    if kind == "ods":
        keep_stored_values(content, styles, limits)
        return True
    if kind == "odp":
        return mark_hidden_shapes(content, styles)
    return kind == "odt" and mark_hidden(content) | shade_sections(content, styles)


def prepare_opendocument(source: Source, options: Options) -> ConversionInput:
    path = source.path
    data = _without_encryption(path, options)
    with closing(Package(io.BytesIO(data), UnpackBudget(options.limits), path.parent)) as package:
        names_language = any(b":language" in package.binary(name) for name in (_CONTENT, _STYLES, "meta.xml"))
        content = parse_xml(package.binary(_CONTENT)).root
        styles = parse_xml(package.binary(_STYLES)).root if _STYLES in package else None
        if content is not None and _adjust(source.kind, content, styles, options.limits):
            data = _rewritten(
                package, lambda name: etree.tostring(content) if name == _CONTENT else package.binary(name)
            )
        return ConversionInput(data, names_language)
