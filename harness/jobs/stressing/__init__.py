"""The parts of a stress run: its plan, shrinking, and its result."""
