"""Finds where a voice begins and ends. Every time and level is in `parameters.py`."""
