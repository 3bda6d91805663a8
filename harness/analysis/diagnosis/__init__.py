"""Why sessions were missed or slow, for any agent, from the stored traces alone."""
