"""The bundled shopping agent: message -> dialogue state -> ranking -> plan -> reply."""

from .pipeline import Agent

__all__ = ["Agent"]
