"""The command language, which turns typed text into a command. Start at `commands.parse`."""
