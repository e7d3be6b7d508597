"""Reading order: columns, the gutters between them, and the page margins."""
