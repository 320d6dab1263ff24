"""A published adventure, as a PDF or as text pasted from one, turned into Markdown with its rooms marked."""
