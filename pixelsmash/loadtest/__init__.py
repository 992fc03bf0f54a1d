"""``playhall loadtest``: a bounded crowd on a canvas of its own. See docs/loadtest.md."""
