"""Divides the area of a table into columns, rows and merged cells."""
