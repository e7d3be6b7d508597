"""The panes with details: metadata, the selection and fonts."""
