"""The command line: arguments in, parts wired together. Internal."""
