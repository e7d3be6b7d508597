"""Glyph runs, and the repairs to their text that need only the positions of the glyphs."""
