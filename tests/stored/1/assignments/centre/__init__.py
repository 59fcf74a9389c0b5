"""Centring data."""

ID = "centre"
