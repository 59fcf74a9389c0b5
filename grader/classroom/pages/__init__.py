"""What people read after a class is graded. Each page is one file that works offline."""
