"""Text recognition. All modules except `scripts`, `languages` and `threads` load numpy, so import them lazily."""
