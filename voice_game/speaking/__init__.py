"""The narrator's voices and their cache. Internal."""
