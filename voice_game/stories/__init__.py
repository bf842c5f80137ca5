"""The story shelf, and the script of a read-back. Internal."""
