"""Ten fixed tests of k-means."""
