"""The stages of a scan: walk the folder, find what changed, read those files, and store the results."""
