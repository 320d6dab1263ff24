"""Meeting monsters and fighting them."""
