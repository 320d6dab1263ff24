"""Pure arithmetic and data: nothing here knows a campaign or a file."""
