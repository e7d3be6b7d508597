"""The Python API. `inspector` exports its functions. What only some of them need loads on first use."""
