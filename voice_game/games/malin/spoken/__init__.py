"""Malin ma ligne as a conversation. Internal."""
