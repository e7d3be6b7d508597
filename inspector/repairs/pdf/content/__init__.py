"""Reads a page's drawing instructions, and rewrites single ones while all others keep their bytes."""
