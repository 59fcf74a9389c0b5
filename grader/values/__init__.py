"""The kinds of value that hooks take and return, and their bytes."""
