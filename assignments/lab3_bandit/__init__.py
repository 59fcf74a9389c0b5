"""A bandit configures a search."""

ID = "lab3"
