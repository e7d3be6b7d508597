"""The reading order of recognised lines: columns one after the other, and tables and forms row by row."""
