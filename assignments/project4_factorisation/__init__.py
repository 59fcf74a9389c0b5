"""Matrix factorisation and a recommender."""

ID = "project4"
