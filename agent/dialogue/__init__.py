"""From a message to the dialogue state, for every strategy."""
