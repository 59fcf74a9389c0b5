"""What the checks of the projects' stand-alone scripts have in common."""

HEADER = (
    "You lose the first row of each input. The files have no header: skip no line, and pass "
    "header=None to pandas.read_csv."
)
