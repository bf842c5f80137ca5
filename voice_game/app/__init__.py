"""Puts the parts together: an evening, the page, and the exports. Internal."""
