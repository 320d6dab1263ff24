"""Showing the players' view in their browsers."""
