"""Telling a story tile by tile, which any game may end with. Internal."""
