"""Judges stored runs: metrics, statistics, exposure and diagnosis."""
