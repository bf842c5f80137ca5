"""What a family sets and what the game remembers of it. Internal."""
