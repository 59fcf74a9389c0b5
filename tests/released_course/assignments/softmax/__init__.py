"""Softmax and cross-entropy."""

ID = "softmax"
