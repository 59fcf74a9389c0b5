"""Written answers: the place for each in a starter, and how they are found in work."""
