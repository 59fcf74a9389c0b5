"""The Bayes classifier."""

ID = "project2"
