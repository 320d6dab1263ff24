"""Torches and other lights."""
