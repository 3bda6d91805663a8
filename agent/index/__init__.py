"""What the agent precomputes from a catalog."""
