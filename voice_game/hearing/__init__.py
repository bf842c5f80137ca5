"""From microphone samples to answers, sentences and captions. Internal."""
