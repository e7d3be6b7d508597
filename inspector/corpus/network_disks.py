"""Telling a share from a local disk."""

from __future__ import annotations

import re
from pathlib import PurePath, PureWindowsPath

# The file systems that Linux and macOS give to shares, and virtual machines to their host's folders.
_NETWORK_TYPES = re.compile(r"nfs\d?|cifs|smb.*|afpfs|afs|webdav|davfs|ceph|lustre|gpfs|9p|vboxsf|virtiofs|fuse\..+")
# `\\server\share` or `\\?\UNC\server\share`, but not `\\?\C:`.
_SHARE_DRIVE = re.compile(r"\\\\(?![?.]\\(?!UNC))", re.IGNORECASE)


def is_on_network(path: PurePath) -> bool:
    """The path must be resolved, which on Windows also turns a mapped drive's letter into its share."""
    if isinstance(path, PureWindowsPath):
        return bool(_SHARE_DRIVE.match(path.drive))
    import psutil

    try:
        mounts = [mount for mount in psutil.disk_partitions(all=True) if path.is_relative_to(mount.mountpoint)]
    except OSError:  # A sandbox may hide the table of mounts.
        return False
    innermost = max(reversed(mounts), key=lambda mount: len(mount.mountpoint), default=None)
    return bool(innermost and _NETWORK_TYPES.fullmatch(innermost.fstype))
