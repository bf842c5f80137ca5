"""A paired phone's browser as the microphone, the speaker and the page."""
