"""The state that the panes show, and the work behind it. Workers import from here, so this file must not import Qt."""
