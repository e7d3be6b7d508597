"""Windows code pages, by which Outlook and RTF name an encoding."""

from __future__ import annotations

import locale

_LABELS = {
    **{28590 + part: f"iso-8859-{part}" for part in range(1, 16)},
    **dict.fromkeys((50220, 50221, 50222), "iso-2022-jp"),
    10000: "macintosh",
    20866: "koi8-r",
    21866: "koi8-u",
    38598: "iso-8859-8",
    51932: "euc-jp",
    51949: "euc-kr",
    54936: "gb18030",
    65001: "utf-8",
}
_UNTELLING = {0, 1200, 1201, 20127}  # None at all, UTF-16 and ASCII.
_WESTERN = 1252
# For each of Windows' own code pages: the other code pages for its scripts, and the languages that it serves.
_ANSI = {
    874: ((), "th"),
    932: ((50220, 50221, 50222, 51932), "ja"),
    936: ((52936, 54936), "zh_CN zh_SG zh_CHS"),
    949: ((50225, 51949), "ko"),
    950: ((), "zh"),
    1250: ((28592,), "cs hr hu pl ro sk sl sq bs"),
    1251: ((866, 20866, 21866, 28595), "be bg kk ky mk mn ru sr tg tt uk"),
    1253: ((28597,), "el"),
    1254: ((28599,), "az tr uz"),
    1255: ((28598, 38598), "he"),
    1256: ((28596,), "ar fa ur"),
    1257: ((28594, 28603), "et lt lv"),
    1258: ((), "vi"),
}


def code_page_label(page: int | None) -> str | None:
    return None if page is None or page in _UNTELLING else _LABELS.get(page, f"cp{page}")


def ansi_code_page(stated: int | None, internet: int | None, locale_id: int | None) -> str | None:
    """The encoding of a message's 8-bit strings. Where it is not stated, it follows from the script or the language."""
    if label := code_page_label(stated):
        return label
    by_script = (page for page, (others, _) in _ANSI.items() if internet in (page, *others))
    if page := next(by_script, None):
        return code_page_label(page)
    if name := locale.windows_locale.get(locale_id or 0):
        names = {name, name.partition("_")[0]}
        by_language = (page for page, (_, languages) in _ANSI.items() if names & set(languages.split()))
        return code_page_label(next(by_language, _WESTERN))
    return code_page_label(_WESTERN) if internet in (_WESTERN, 28591) else None
