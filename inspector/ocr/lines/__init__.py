"""The steps for one line: cropping it, reading it, choosing its spellings and measuring it."""
