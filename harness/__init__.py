"""Plays, stores, judges and shows."""
