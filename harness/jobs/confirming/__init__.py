"""The steps of `confirm`."""
