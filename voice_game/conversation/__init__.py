"""Conversation steps and the manners that all games share; no device, clock or file. Internal."""
