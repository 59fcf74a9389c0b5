"""Strategies and measures that several assignments use."""
