"""Learning as optimisation."""

ID = "lab1"
