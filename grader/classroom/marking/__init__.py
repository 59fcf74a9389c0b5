"""Marking by hand: written answers, comments on code, and overrides of single checks."""
