"""K-means and Gaussian mixtures."""

ID = "project3"
