"""The plots that a story can follow, one folder each. See docs/contributors/plots.md."""
