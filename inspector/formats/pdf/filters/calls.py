"""The drawing calls that the filters handle, and the special values in the text that those calls carry."""

TEXT_CALLS = "fill_text", "stroke_text", "clip_text", "clip_stroke_text", "ignore_text"
GRAPHICS_CALLS = "fill_path", "stroke_path", "fill_shade", "fill_image", "fill_image_mask"

NO_GLYPH = -1  # The glyph id of a character that draws nothing itself, as a ligature's later ones do.
NO_CHARACTER = -1  # The Unicode value of a glyph that stands for no character.
