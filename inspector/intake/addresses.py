"""Telling web addresses from paths, and showing them without their secrets."""

from __future__ import annotations

import re

from inspector.model.lazy_patterns import lazy_pattern

# The user and password. A password may hold an unescaped slash, so a colon without a port after it starts one.
_USER = lazy_pattern(r"^(\w+://)(?:[^/?#:@\[]*:(?!\d*(?:[/?#]|$))[^@]*@(?:[^.]*@)?|[^/?#]*@)(?:[^/?#]*@)?")
_SECRET = lazy_pattern(
    r"([?&#;][^=&#/]*(?:token|key|secret|passw|pwd|sig|credential|auth(?!or\b)|session|jwt|code)[^=&#]*=)[^&#]+", re.I
)


def is_url(location: str) -> bool:
    return location[:8].lower().startswith(("http://", "https://"))


def without_credentials(location: str) -> str:
    """A path as it is, or an address without its user, password and the values of keys such as `token`."""
    if not is_url(location):
        return location
    return _SECRET.sub(r"\1***", _USER.sub(r"\1", location))
