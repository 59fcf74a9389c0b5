"""The jobs of students and authors: checking, debugging, auditing and shipping."""
