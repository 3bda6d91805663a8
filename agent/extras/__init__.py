"""Optional stages for any strategy. Each is off until its option is given."""
