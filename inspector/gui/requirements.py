"""What the window needs of the system. Qt aborts the process if something is missing, so this is checked first."""

from __future__ import annotations

import ctypes
import importlib.util
import os
import re
import sys
from pathlib import Path

_INSTALL = "On Debian or Ubuntu: sudo apt-get install " + " ".join(
    [
        "libegl1 libgl1 libfontconfig1 libdbus-1-3 libglib2.0-0 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4",
        "libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1",
    ]
)
_WITHOUT = "The commands, such as 'inspector check FILE', work without it."


def _missing_library(*files: str) -> str | None:
    package = importlib.util.find_spec("PySide6")
    if not package or not package.origin:
        return f"The window needs PySide6, which is not installed. {_WITHOUT}"
    for file in (Path(package.origin).parent / "Qt" / name for name in files):
        try:
            if file.exists():  # A distribution's own build keeps Qt elsewhere, and its packages bring what it needs.
                ctypes.CDLL(str(file))
        except OSError as error:
            library = re.split(r":\s", str(error))[0]
            return f"The window needs the system library {library}, which could not be loaded.\n{_INSTALL}\n{_WITHOUT}"
    return None


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # The connection stays open, because an X server resets when its last client leaves.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


def missing_requirement() -> str | None:
    """Why the window cannot open here, and what to do about it; None if it can."""
    if sys.platform != "linux":
        return None
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    if platform != "xcb":
        return _missing_library("lib/libQt6Widgets.so.6")
    if not (display := os.environ.get("DISPLAY")):
        return f"The window needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set. {_WITHOUT}"
    if missing := _missing_library("lib/libQt6Widgets.so.6", "plugins/platforms/libqxcb.so"):
        return missing
    return None if _display_answers() else f"The window needs a display, and {display} does not answer. {_WITHOUT}"
