"""Sound devices, sound files and echo cancelling. Internal."""
