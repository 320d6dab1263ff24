"""What brings trouble as time passes."""
