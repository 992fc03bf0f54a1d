"""The fault drill: breaks real servers on the loopback. docs/drill.md has the method."""
