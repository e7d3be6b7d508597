"""CSS as a language: style sheets, selectors, values, and which declarations reach each element."""
