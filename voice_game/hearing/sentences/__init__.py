"""What is made of a story sentence: its caption, its kind, and the things that it names."""
