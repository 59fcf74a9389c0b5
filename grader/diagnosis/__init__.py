"""Finds out what is wrong with a hook by experiment: the mistake, the line and the condition.

A false statement is worse than none, so each must hold on cases that did not suggest it.
"""
