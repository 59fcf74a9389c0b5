"""Known mistakes, in a module for each hook."""
