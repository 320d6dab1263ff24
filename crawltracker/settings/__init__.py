"""Where files live, and the files that a GM writes to set things up."""
