"""From the state to what is shown."""
