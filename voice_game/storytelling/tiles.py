"""The tiles that a story treats apart."""

# A picture from a family's real box that the game has no name for.
UNKNOWN = "story-tile"
KISS, CLOWN = "kiss", "clown"


def noun_for(tile: str) -> str:
    """What the story's lines call a tile. "The story tile" would break the spell."""
    return "that-picture" if tile == UNKNOWN else tile
