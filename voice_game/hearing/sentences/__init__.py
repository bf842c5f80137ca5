"""What is made of a story sentence: its caption, and the things that it names."""
