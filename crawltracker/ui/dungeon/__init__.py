"""This package holds the dialogs for moving between rooms, and for reading, editing and sharing them."""
