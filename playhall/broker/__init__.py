"""Named destinations: who may listen to which, and what happens to what is sent."""
