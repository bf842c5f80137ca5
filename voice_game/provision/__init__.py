"""Fetching, checking and installing models. Internal."""
