"""The list of findings, its filter, and deciding on what is selected."""
