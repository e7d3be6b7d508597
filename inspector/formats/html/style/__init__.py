"""CSS: which declarations reach each element, and what they mean for how its text is drawn."""
