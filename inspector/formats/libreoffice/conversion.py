"""Running LibreOffice, with a private profile that runs no macro and follows no link."""

from __future__ import annotations

import contextlib
import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from inspector.model import DocumentReadError, Limits, UnsupportedDocumentFormatError
from inspector.programs import find_executable, windows_folders


class Component(NamedTuple):
    """One of LibreOffice's programs, which Linux distributions pack separately."""

    name: str
    target: str  # The kind of file that it converts to.
    export_filter: str

    @property
    def remedy(self) -> str:
        package = f"libreoffice-{self.name.lower()}"
        return (
            f"Install LibreOffice {self.name} (Debian and Ubuntu: apt install {package}), "
            f"or save the file as {self.target.upper()}."
        )


class Conversion(NamedTuple):
    component: Component
    # Naming the filter keeps LibreOffice from reading a damaged file as plain text, or as a format that can run code.
    import_filter: str


_WRITER = Component("Writer", "docx", "MS Word 2007 XML")
_CALC = Component("Calc", "xlsx", "Calc MS Excel 2007 XML")
_IMPRESS = Component("Impress", "pptx", "Impress MS PowerPoint 2007 XML")
CONVERSIONS = {
    "doc": Conversion(_WRITER, "MS Word 97"),
    "odt": Conversion(_WRITER, "writer8"),
    "rtf": Conversion(_WRITER, "Rich Text Format"),
    "xls": Conversion(_CALC, "MS Excel 97"),
    "xlsb": Conversion(_CALC, "Calc MS Excel 2007 Binary"),
    "ods": Conversion(_CALC, "calc8"),
    "ppt": Conversion(_IMPRESS, "MS PowerPoint 97"),
    "odp": Conversion(_IMPRESS, "impress8"),
}
PRINTED_DOCX = Conversion(Component("Writer", "pdf", "writer_pdf_Export"), "MS Word 2007 XML")
_SETTINGS = {
    "Common/Security/Scripting": {
        "DisableMacrosExecution": "true",
        "MacroSecurityLevel": "3",
        "DisableActiveContent": "true",
        "BlockUntrustedRefererLinks": "true",
    },
    "Common/Misc": {"UseLocking": "false", "CrashReport": "false"},
    "Writer/Content/Update": {"Link": "0", "Field": "false", "Chart": "false"},
    "Calc/Content/Update": {"Link": "1"},  # Calc's number for "never" is not Writer's.
    "Calc/Formula/Load": {"ODFRecalcMode": "1", "OOXMLRecalcMode": "1"},
    "Java/VirtualMachine": {"Enable": "false"},
}
# LibreOffice fetches a DOC file's linked pictures whatever the settings above say. So its list of the kinds of
# address that it can open is replaced by these, which are all local.
_PROVIDERS = {
    "file": "FileContentProvider",
    "vnd.sun.star.pkg": "PackageContentProvider",
    "vnd.sun.star.zip": "PackageContentProvider",
    "vnd.sun.star.expand": "ExpandContentProvider",
    "vnd.sun.star.tdoc": "TransientDocumentsContentProvider",
}


def find_program() -> str | None:
    """LibreOffice's program, on the path or where its installers for Windows, macOS and Linux put it."""
    folders = windows_folders("LibreOffice/program")
    folders += [top / "Applications/LibreOffice.app/Contents/MacOS" for top in (Path("/"), Path.home())]
    folders += sorted(Path("/opt").glob("libreoffice*/program"), reverse=True)
    return find_executable(["soffice", "libreoffice"]) or find_executable(["soffice"], folders)


def _properties(values: dict[str, str]) -> str:
    return "".join(f'<prop oor:name="{name}"><value>{value}</value></prop>' for name, value in values.items())


def _node(name: str, content: str) -> str:
    return f'<node oor:name="{name}" oor:op="replace">{content}</node>'


def _write_profile(profile: Path) -> None:
    providers = "".join(
        _node(scheme, _properties({"ServiceName": f"com.sun.star.ucb.{name}", "URLTemplate": scheme, "Arguments": ""}))
        for scheme, name in _PROVIDERS.items()
    )
    changes = {f"Office.{path}": _properties(values) for path, values in _SETTINGS.items()}
    changes["ucb.Configuration/ContentProviders/Local/SecondaryKeys"] = _node(
        "Office", f'<node oor:name="ProviderData">{providers}</node>'
    )
    items = "".join(f'<item oor:path="/org.openoffice.{path}">{change}</item>' for path, change in changes.items())
    (profile / "user").mkdir(parents=True)
    (profile / "user" / "registrymodifications.xcu").write_text(
        f'<?xml version="1.0"?><oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>', "utf-8"
    )


@contextlib.contextmanager
def _killed_with_worker() -> Iterator[None]:
    """LibreOffice must not outlive the worker. If the worker dies, a shell sees its pipe close and kills both."""
    if sys.platform == "win32" or os.getpgrp() != os.getpid():
        yield
        return
    with subprocess.Popen(["/bin/sh", "-c", "read -r _; kill -s KILL 0"], stdin=subprocess.PIPE) as watcher:
        try:
            yield
        finally:
            watcher.kill()
            watcher.wait()


def _run(command: list[str], folder: Path, limits: Limits) -> None:
    import psutil

    environment = os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(folder))
    environment.pop("PYTHONPATH", None)  # LibreOffice has a Python of its own.
    quiet = subprocess.DEVNULL
    with psutil.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, cwd=folder, env=environment) as process:
        try:
            process.wait(limits.max_file_seconds)
        except psutil.TimeoutExpired as error:
            raise limits.exceeded("max_file_seconds") from error
        finally:
            with contextlib.suppress(psutil.Error):
                for one in (*process.children(recursive=True), process):
                    one.kill()


def _lacks(program: str, component: Component) -> bool:
    """On Linux and Windows each component puts a launcher beside `soffice.bin`."""
    folder = Path(program).resolve().parent
    return (folder / "soffice.bin").exists() and not any(folder.glob(f"s{component.name.lower()}*"))


def is_installed(component: Component) -> bool:
    return (program := find_program()) is not None and not _lacks(program, component)


def convert(data: bytes, kind: str, scratch: Path, limits: Limits, conversion: Conversion | None = None) -> Path:
    """The same document in `scratch`, where it stays for later requests: by default as DOCX, XLSX or PPTX."""
    component, import_filter = conversion or CONVERSIONS[kind]
    converted = scratch / f"{hashlib.sha256(data).hexdigest()[:16]}.{component.target}"
    if converted.exists():
        return converted
    if (program := find_program()) is None or _lacks(program, component):
        missing = f"LibreOffice {component.name}" if program else "LibreOffice"
        raise UnsupportedDocumentFormatError(
            f"{kind.upper()} files are read through {missing}, which is not installed.", component.remedy
        )
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        original, profile = folder / f"document.{kind}", folder / "profile"
        original.write_bytes(data)
        _write_profile(profile)
        command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore", "--nolockcheck"]
        command += [f"--infilter={import_filter}", "--convert-to", f"{component.target}:{component.export_filter}"]
        with _killed_with_worker():
            _run([*command, "--outdir", str(folder), str(original)], folder, limits)
        if not (written := original.with_suffix(converted.suffix)).exists():
            raise DocumentReadError(
                f"LibreOffice could not read this {kind.upper()} file.",
                f"Get a fresh copy of the file, and check that LibreOffice is installed with {component.name}.",
            )
        # Another worker may have been quicker, and Windows cannot replace the file that it has open.
        return converted if converted.exists() else written.replace(converted)
