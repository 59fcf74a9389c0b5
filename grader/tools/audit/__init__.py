"""Tests an assignment's checks: right answers must pass, and wrong ones fail."""
