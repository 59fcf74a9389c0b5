"""A notebook with pandas and scikit-learn."""

IMPORTS = ["pandas", "sklearn"]
