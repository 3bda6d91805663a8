"""Whether a stress run passes: faults, score, latency and the drop from a baseline."""
