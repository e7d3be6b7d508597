"""One scorer for each measure. Its `score(folder)` prints the misses and returns the figures."""
