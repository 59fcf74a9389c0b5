"""What students are not given: references, right alternatives and known mistakes."""
