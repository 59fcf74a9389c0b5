"""Nearest neighbours, without loops."""
