"""Numbers: fractions, roots, values known to any number of digits, and how to round them."""
