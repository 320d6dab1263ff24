"""This package holds the keys and panes for danger, light and dice."""
