"""The signatures of mail and of archives."""

from __future__ import annotations

import re

from inspector.intake.file_types import ZIP_SIGNATURE, Probe
from inspector.intake.signatures import WEB_ARCHIVE

TNEF_SIGNATURE = b"\x78\x9f\x3e\x22"
# The line before each message of an mbox file (RFC 4155). It has a time, and a header follows it.
MAILBOX_SEPARATOR = re.compile(rb"^From [^\r\n]{0,300}\d:\d\d[^\r\n]{0,100}\r?\n(?=[!-9;-~]+:)", re.MULTILINE)
_MAIL_EXTENSIONS = ".eml", ".emlx", ".msg"
_FIRST_HEADER = re.compile(rb"(?:\d+ *\r?\n|From .*\n)?[A-Za-z][!-9;-~]*:")
_HEADER_NAME = re.compile(rb"(?:^|(?<=[\r\n]))([A-Za-z][\w-]*):")
_EMPTY_LINE = re.compile(rb"\n\r{0,2}\n|\r\r(?!\n)")
_DELIVERY = {b"received", b"return-path", b"delivered-to", b"message-id"}
_TECHNICAL = {b"mime-version", b"content-type", *_DELIVERY}  # A memo that someone typed has none of these.
_ADDRESSING = {b"from", b"to", b"subject", b"date"}
# What marks a ZIP file as the package of some program, whose parts are no documents.
_PACKAGE_MEMBERS = {"[content_types].xml", "mimetype", "index/document.iwa", "meta-inf/manifest.mf"}


def _header_names(probe: Probe) -> set[bytes]:
    """The names of the mail headers at the start of the file, in lower case."""
    bare = probe.ascii_head.lstrip()
    if not _FIRST_HEADER.match(bare):
        return set()
    return {name.lower() for name in _HEADER_NAME.findall(_EMPTY_LINE.split(bare, maxsplit=1)[0])}


def is_eml(probe: Probe) -> bool:
    """Under another name, only a file with a mail program's headers counts, and no web page that is saved as MIME."""
    names = _header_names(probe)
    if probe.extension in _MAIL_EXTENSIONS:
        return bool(names & (_ADDRESSING | _TECHNICAL))
    if probe.extension == ".pdf" and b"%PDF-" in probe.head:
        return False  # A gateway left its headers before the PDF.
    if WEB_ARCHIVE.match(probe.head) and not names & {b"to", b"received"}:
        return False
    return bool(names & _TECHNICAL) and b"from" in names and len(names & (_ADDRESSING | _DELIVERY)) > 1


def is_mbox(probe: Probe) -> bool:
    """A single message with the line that a mailbox puts before it is read as a message, if it is named as one."""
    return probe.extension not in _MAIL_EXTENSIONS and bool(MAILBOX_SEPARATOR.match(probe.head))


def is_msg(probe: Probe) -> bool:
    return any(name.startswith(("__substg1.0_", "__properties_version1.0")) for name in probe.members)


def is_tnef(probe: Probe) -> bool:
    return probe.head.startswith(TNEF_SIGNATURE)


def is_zip(probe: Probe) -> bool:
    """Any ZIP file but a package. An archive without members starts with its end record."""
    is_package = probe.extension != ".zip" and bool(probe.members & _PACKAGE_MEMBERS)
    return probe.head.startswith((ZIP_SIGNATURE, b"PK\x05\x06")) and not is_package
