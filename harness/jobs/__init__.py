"""One file for each job that a user can ask for. Together they are the Python API."""
