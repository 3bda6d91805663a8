"""Runs set against one another on the sessions that they share."""
