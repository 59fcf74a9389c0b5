"""Lab 3's known mistakes, in a file for each hook."""
