"""General knowledge of how people talk about goods. Model-written, and tied to no catalog."""
