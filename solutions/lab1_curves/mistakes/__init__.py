"""Lab 1's known mistakes, in a file for each hook."""
