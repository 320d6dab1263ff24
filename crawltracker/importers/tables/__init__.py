"""Random tables, from Markdown, plain text, spreadsheets and Foundry."""
