"""Who is in the party, their order, their groups and their checks."""
