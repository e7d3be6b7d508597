"""Formatting: run and paragraph properties, styles, and the facts that decide whether a run can be seen."""
