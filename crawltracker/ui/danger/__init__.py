"""How near trouble is: danger, light and dice."""
