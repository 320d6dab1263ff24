"""Dialogs that any subject can open: lists, forms, long texts and the prompt."""
