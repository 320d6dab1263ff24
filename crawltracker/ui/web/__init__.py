"""This package lets the GM start the players' view for browsers from the screen."""
