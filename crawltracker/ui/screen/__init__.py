"""The screen that the GM plays on, and its fixed parts: the header, the banner, the panes' layout and the drawer."""
