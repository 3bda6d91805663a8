"""Everyday English for the personas. All of it is model-written, and no agent may import it."""
