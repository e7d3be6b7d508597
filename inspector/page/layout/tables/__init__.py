"""Finds tables and their cells, and tells them from charts and other text in columns."""
