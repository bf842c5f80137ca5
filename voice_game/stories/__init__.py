"""The story shelf: storage, read-back, export. Internal."""
