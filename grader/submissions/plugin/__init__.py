"""Submissions that implement hooks: a file, a folder or a notebook."""
