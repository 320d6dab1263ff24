"""Text to commands, and the log to sentences."""
