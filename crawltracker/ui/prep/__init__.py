"""This package holds the keys and dialogs for importing, for tracing maps and for random tables."""
