"""Tables of numbers in CSV files, and the commands that turn some into others."""
