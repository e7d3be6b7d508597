"""Tells which character a glyph is from its shape, by comparing it with reference shapes."""
