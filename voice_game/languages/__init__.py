"""Each language as a folder of data, and the code that words a line from it. Internal."""
