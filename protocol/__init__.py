"""The benchmark's rules, once. Imports nothing else of footfall."""
