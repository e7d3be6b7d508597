"""Earlier saves. An incremental save appends its changes, and leaves the file as it was in front of them."""
