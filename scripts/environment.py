"""Sets up what `start.py` and `test.py` need. Standard library only, as nothing else is installed yet."""

import ctypes.util
import importlib.util
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Debian's and Ubuntu's package for each library that Qt's wheels expect of the system.
_QT_LIBRARIES = {
    "EGL": "libegl1",
    "GL": "libgl1",
    "SM": "libsm6",
    "X11-xcb": "libx11-xcb1",
    "dbus-1": "libdbus-1-3",
    "fontconfig": "libfontconfig1",
    "glib-2.0": "libglib2.0-0",
    "xcb-cursor": "libxcb-cursor0",
    "xcb-icccm": "libxcb-icccm4",
    "xcb-keysyms": "libxcb-keysyms1",
    "xcb-randr": "libxcb-randr0",
    "xcb-shape": "libxcb-shape0",
    "xcb-sync": "libxcb-sync1",
    "xcb-xfixes": "libxcb-xfixes0",
    "xcb-xkb": "libxcb-xkb1",
    "xkbcommon-x11": "libxkbcommon-x11-0",
}
OCR_DATA = ["tesseract-ocr-eng", "tesseract-ocr-rus", "tesseract-ocr-chi-sim"]
FONTS = ["fonts-dejavu-core", "fonts-inter", "fonts-noto-cjk"]
# The Pythons, and for each system and processor the oldest glibc or macOS, for which uv.lock has every wheel.
_OLDEST_PYTHON, _NEWEST_PYTHON = (3, 11), (3, 14)
_OLDEST_RELEASES = {
    ("linux", "x86_64"): (2, 34),
    ("linux", "aarch64"): (2, 31),
    ("darwin", "arm64"): (15, 0),
    ("win32", "amd64"): (),
}
_ARM_GLIBC_FOR_NEWEST_PYTHON = (2, 39)  # That Python needs a later Qt.
_SYSTEM_NAMES = {"linux": "Linux", "darwin": "macOS", "win32": "Windows"}


class Machine(NamedTuple):
    system: str
    processor: str  # The one that this Python was built for, which may be emulated.
    release: tuple  # Of glibc or macOS. It is empty on Windows, and with another C library.
    python: tuple
    usual_build: bool  # CPython with the GIL.


def this_machine():
    library, release = platform.libc_ver() if sys.platform == "linux" else ("", platform.mac_ver()[0])
    numbers = () if library not in ("", "glibc") else tuple(map(int, re.findall(r"\d+", release)))
    processor = sysconfig.get_platform().rpartition("-")[2] if sys.platform == "win32" else platform.machine()
    usual = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
    return Machine(sys.platform, processor if sys.maxsize > 2**32 else "32 bits", numbers, sys.version_info[:2], usual)


def _dotted(numbers):
    return ".".join(map(str, numbers))


def refusal(machine):
    """What the machine lacks, or None if there are wheels for it."""
    place = machine.system, machine.processor
    if place not in _OLDEST_RELEASES:
        return (
            f"cannot be installed for {_SYSTEM_NAMES.get(machine.system, machine.system)} on {machine.processor}. "
            "It needs a Python for Linux on x86-64 or 64-bit Arm, macOS on Apple silicon, or Windows on x86-64"
        )
    if not _OLDEST_PYTHON <= machine.python <= _NEWEST_PYTHON:
        wanted = f"{_dotted(_OLDEST_PYTHON)} to {_dotted(_NEWEST_PYTHON)}"
        return f"needs Python {wanted}, and this is Python {_dotted(machine.python)}"
    if not machine.usual_build:
        return "needs CPython, and not its free-threaded build"
    needs_later_qt = place == ("linux", "aarch64") and machine.python == _NEWEST_PYTHON
    oldest = _ARM_GLIBC_FOR_NEWEST_PYTHON if needs_later_qt else _OLDEST_RELEASES[place]
    if machine.release < oldest:
        needed = f"{'glibc' if machine.system == 'linux' else 'macOS'} {_dotted(oldest)} or later"
        return f"needs {needed}{' with this Python' if needs_later_qt else ''}"
    return None


def require_wheels():
    """End here if the packages could not be installed. An existing `.venv` has a Python of its own."""
    if not PYTHON.exists() and (lack := refusal(this_machine())):
        sys.exit(f"Document Inspector {lack}. Nothing was installed. See docs/platforms.md.")


def run(*command, **options):
    """Run a command in the project's folder, and end with its exit code if it fails."""
    if status := subprocess.run([str(word) for word in command], check=False, **{"cwd": ROOT} | options).returncode:
        sys.exit(status)


def missing_qt_libraries():
    if sys.platform != "linux":
        return []
    return [package for library, package in _QT_LIBRARIES.items() if not ctypes.util.find_library(library)]


def missing(packages):
    """Those of the packages that a Debian or Ubuntu system lacks."""
    if sys.platform != "linux" or not shutil.which("dpkg-query"):
        return []
    query = ["dpkg-query", "--show", "--showformat", "${Package} ${db:Status-Status}\n", *packages]
    lines = subprocess.run(query, capture_output=True, text=True, check=False).stdout.splitlines()
    return [package for package in packages if f"{package} installed" not in lines]


def _as_root(ask):
    """The words that make a command run as root, or None if that cannot be done, or not without asking."""
    if os.geteuid() == 0:
        return []
    if shutil.which("sudo") and (ask or subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0):
        return ["sudo"]
    return None


def install_system_packages(needed, welcome=()):
    """Install the needed packages, asking for root if need be; the welcome ones never cause a prompt or a failure."""
    if not needed and not welcome:
        return
    root = _as_root(ask=bool(needed)) if shutil.which("apt-get") else None
    if root is None:
        print(f"Not installed, as that needs apt-get and root: {' '.join([*needed, *welcome])}", file=sys.stderr)
        return
    apt = [*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    install = [*apt, "install", "--yes", "--no-install-recommends"]
    print(f"Installing {' '.join([*needed, *welcome])}", file=sys.stderr)
    subprocess.run([*apt, "update"], check=False)
    if needed:
        run(*install, *needed)
    if welcome:
        subprocess.run([*install, *welcome], check=False)


def _uv():
    tools = ROOT / ".tools"
    folders = [tools / "bin", tools / "Scripts", *map(Path, os.get_exec_path())]
    # Each place is named in full, since Windows would look in the working folder first.
    places = [str(folder / f"uv{PYTHON.suffix}") for folder in folders if folder.is_absolute()]
    if not any(map(shutil.which, places)):
        if not importlib.util.find_spec("pip"):
            install_system_packages(["python3-pip"])
        run(sys.executable, "-m", "pip", "install", "--quiet", "--target", tools, "uv")
    return next(filter(shutil.which, places))


def install_python_packages(*options):
    """Bring `.venv` up to the versions in `uv.lock`."""
    interpreter = [] if PYTHON.exists() else ["--python", sys.executable]
    run(_uv(), "sync", "--frozen", "--inexact", *interpreter, *options)
