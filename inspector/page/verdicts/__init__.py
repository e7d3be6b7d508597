"""Compares what a page shows with what its text layer says."""
