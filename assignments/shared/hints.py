"""What a plugin is told when it fails on only one kind of input."""

SMALL_UNITS = (
    "You are right except on data in very small units. Look for a fixed epsilon, a tolerance or "
    "rounding."
)
