"""Tous au dodo. Internal."""
