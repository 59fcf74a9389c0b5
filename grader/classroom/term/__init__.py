"""Totals over the graded assignments of a term. Nothing is graded again."""
