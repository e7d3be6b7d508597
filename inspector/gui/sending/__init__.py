"""Before sending: all that travels with a file unseen."""
