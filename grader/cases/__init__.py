"""Cases are drawn once, stored with the reference's answers, and replayed for every submission."""
