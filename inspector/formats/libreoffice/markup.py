"""The namespaces of OpenDocument files."""

_NAMES = {
    **{name: name for name in ("office", "style", "table", "text")},
    "draw": "drawing",
    "number": "datastyle",
    "fo": "xsl-fo-compatible",
}
# By their usual prefixes, for XPath.
NAMESPACES = {prefix: f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0" for prefix, name in _NAMES.items()}
# As the starts of tags.
OFFICE, STYLE, TABLE, TEXT, DRAW, NUMBER, FO = (
    f"{{{NAMESPACES[prefix]}}}" for prefix in ("office", "style", "table", "text", "draw", "number", "fo")
)
