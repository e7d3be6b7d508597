"""The readers of a story's content: blocks, paragraphs, runs, tables and drawings."""
