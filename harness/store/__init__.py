"""Keeps runs: Parquet shards, a manifest, and SQL views over them."""
