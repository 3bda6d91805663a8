"""What to ask and how much to show."""
