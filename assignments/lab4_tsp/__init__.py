"""The travelling salesman."""

ID = "lab4"
