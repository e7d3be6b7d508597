"""The text of a shape or a cell: its formatting, its estimated layout, and its blocks."""
