"""Scorers say in numbers how well speech fits each answer. None of them makes a verdict.

`whisper/` and `phones/` work together in one process, and `fusion.py` joins their numbers into
odds. `vosk.py` gives a confidence by itself, and `own_words.py` a similarity to a child's examples.
"""
