"""This package holds the keys and panes for the party, its marching order and its supplies."""
