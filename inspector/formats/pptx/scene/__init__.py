"""Where things lie on a slide, and what a reader sees of them."""
