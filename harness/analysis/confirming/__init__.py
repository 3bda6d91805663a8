"""A frozen agent's one score on unseen sessions."""
