"""Merges a backup's copy of a home into the family's own, where whatever is there already wins."""
