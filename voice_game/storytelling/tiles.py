"""The tiles of a story."""

# A picture from a family's real box that the game has no name for.
UNKNOWN = "story-tile"
