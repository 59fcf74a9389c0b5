"""Ridge regression and active learning."""

ID = "project1"
