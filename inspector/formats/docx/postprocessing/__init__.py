"""Steps that work on the sequence of finished blocks."""
