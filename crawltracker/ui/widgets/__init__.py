"""The widgets that the play screen is made of, and the bases of every pane."""
