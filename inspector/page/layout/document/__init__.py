"""The last pass, which sees all pages. It runs in the process of the caller, so it must stay quick to import."""
