"""Uses the structure that a tagged PDF declares, where it agrees with the page."""
