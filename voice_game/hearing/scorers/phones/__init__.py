"""Scores by sound alone: how well a phrase's phones fit what was said.

Whisper guesses at meaning, and writes "history" for a clipped "three". The acoustic model that
ships with pocketsphinx knows no words at all, so the two seldom make the same mistake. That model
knows only English spoken close by, so our own phone network scores the thorough pass too. Either
works without the other.
"""
