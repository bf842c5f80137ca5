"""The games: pure rules, and the conversation that plays each. Internal."""
