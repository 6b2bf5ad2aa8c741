"""A Result as text: for the terminal, for a ticket and for CI."""
