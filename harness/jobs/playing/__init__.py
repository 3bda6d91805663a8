"""What the jobs that play share: the bench, the choice of sessions, and recording a run."""
