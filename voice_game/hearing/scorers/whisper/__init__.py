"""Whisper, used to score the offered answers and not merely to transcribe."""
