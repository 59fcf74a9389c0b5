"""Lab 2's known mistakes, in a file for each hook."""
