"""A second opinion by sound alone: how well a phrase's phones fit what was said.

Whisper guesses at meaning, and writes "history" for a clipped "three". The acoustic model that
ships with pocketsphinx knows no words at all, so the two seldom make the same mistake. It knows
only English, said close by, so our own network reads the phones too at the second look.
"""
