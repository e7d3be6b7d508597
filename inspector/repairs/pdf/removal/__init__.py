"""Takes unseen words out of a PDF: glyphs, pixels, paths, stored values and their repeats."""
