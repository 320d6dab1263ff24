"""Rations, torches and whatever else is counted."""
