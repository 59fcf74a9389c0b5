"""A spam filter."""
