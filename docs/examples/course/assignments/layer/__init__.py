"""A layer, forward and backward."""
