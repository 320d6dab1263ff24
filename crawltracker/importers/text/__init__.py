"""What every reader of Markdown or plain text starts from: its blocks, and the titles that GMs give things."""
