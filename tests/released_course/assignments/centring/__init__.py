"""Centring data."""

ID = "centring"
