"""What changes a cell's own style: conditional formats and table styles."""
