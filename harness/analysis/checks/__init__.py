"""Looks for what would break a submission or void a score."""
