"""The story worlds, each a folder of data. Internal."""
