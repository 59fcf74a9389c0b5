"""A function as an argument."""
