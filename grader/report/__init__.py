"""Renderers. Each reads the result record and nothing else."""
