"""Scripts that draw the pictures which come with the program."""
