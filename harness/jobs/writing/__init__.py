"""What the jobs that write files for the user share."""
