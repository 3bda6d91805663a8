"""How likely each product is, given the conversation. Scores are logarithms of odds."""
