"""Takes an agent and its catalog to the nodes of a cluster that shares no disk."""
