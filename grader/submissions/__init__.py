"""How each sort of submission is recognised, run and explained.

A student's Python is parsed and run only by the `inside` packages, which run in the sandbox.
"""
