"""Runs recognisers and voices away from the game, which a native crash would end. Internal."""
