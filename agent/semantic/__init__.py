"""The default strategy with a small sentence model as more evidence."""
