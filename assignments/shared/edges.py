"""The names of the hard inputs that several checks have."""

ONE_FEATURE = "a single feature (d = 1)"
ONE_ROW = "a single row"
MANY_ROWS = "over 1,000 rows"
ONE_GROUP = "a single class or cluster"
MANY_GROUPS = "a dozen classes or clusters"
SMALL_UNITS = "data in very small units"

FIXED_CONSTANT = "Is there a fixed epsilon, a tolerance or rounding in your code?"
