"""Finds where on a page its tables are, from rules or from text that lines up."""
