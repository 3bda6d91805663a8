"""Intervals and tests for session scores, which lie mostly near 1 with a few zeros.

Every function takes one entry per cluster: the sessions that share a target are not independent.
"""
