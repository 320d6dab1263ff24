"""This package holds the keys for getting about. Most work both underground and outside."""
