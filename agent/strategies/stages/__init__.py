"""The stages that the reference strategies are composed of."""
