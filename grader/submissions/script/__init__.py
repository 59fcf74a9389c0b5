"""Grades a stand-alone script by the files that it writes. See docs/scripts.md."""
