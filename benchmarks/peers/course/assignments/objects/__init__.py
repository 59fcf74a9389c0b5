"""An object with fit and predict."""
