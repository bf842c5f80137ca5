"""Makes speech from across a room sound closer, before the scorers hear it."""
