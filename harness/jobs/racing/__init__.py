"""The steps of `race`."""
