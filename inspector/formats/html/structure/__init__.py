"""From elements to blocks and runs: headings, paragraphs, lists, tables, code and formulas."""
