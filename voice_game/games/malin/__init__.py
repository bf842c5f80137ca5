"""Malin ma ligne. Internal."""
