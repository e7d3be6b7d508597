"""Measures text in renderings of its page. These modules load numpy, so they are imported only when needed."""
