"""Runs the agent under test: in its own process, or at its URL."""
