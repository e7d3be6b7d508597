"""Builds upright lines of text from spans, and groups them by position."""
