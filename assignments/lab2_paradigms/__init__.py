"""Three learning paradigms."""

ID = "lab2"
