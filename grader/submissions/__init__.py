"""A student's files as data. Nothing here parses or runs their Python."""
