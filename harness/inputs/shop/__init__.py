"""Turns a shop's own export into kit-format rows."""
