"""Cutting two texts into words, and finding each word's partner in the other."""
