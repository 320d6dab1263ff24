"""These widgets and helpers draw lines of text. They know nothing of the controller."""
