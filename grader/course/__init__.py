"""Finds assignments and loads their parts. A course is `assignments/` beside `solutions/`."""
