"""Bestiaries: Markdown, folders of notes, Fantasy Statblocks, JSON and spreadsheets."""
