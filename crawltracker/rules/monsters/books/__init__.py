"""The monsters that come built in: one book for each source. A book is read only when a monster is first needed."""
