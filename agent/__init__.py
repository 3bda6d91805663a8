"""The bundled shopping agent."""
