"""Performs a conversation's steps with real ears, voice and shelf. Internal."""
