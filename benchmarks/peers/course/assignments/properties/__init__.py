"""Six properties of k-means, on 100 examples each."""
