"""Plays one session, one batch, and a pool of workers."""
