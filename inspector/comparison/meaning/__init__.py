"""Changes of meaning that pairing words cannot see: changed signs, and values in another row or column of a table."""
