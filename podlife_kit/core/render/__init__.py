"""A Result as text for the terminal, a ticket and CI, and as HTML in `views`."""
