"""The student's loop: check a path, watch it, debug a failure."""
