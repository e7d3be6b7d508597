"""List numbering: definitions, counters and number formats."""
