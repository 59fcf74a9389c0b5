"""Lab 4's known mistakes, in a file for each hook."""
