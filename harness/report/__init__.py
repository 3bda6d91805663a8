"""Renders pages, charts and CI summaries."""
