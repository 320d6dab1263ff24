"""This package holds the log, notes, and the Previously pane."""
