"""Estimates where text and shapes lie on the pages, to tell which shapes are behind or over which words."""
