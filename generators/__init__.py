"""Makes inputs: catalogs, sessions, simulated customers and their personas."""
