"""Scripts that run inside the agent's interpreter. They use only the standard library of Python 3.9."""
