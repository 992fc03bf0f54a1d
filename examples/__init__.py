"""Small programs that the guides in docs/ walk through."""
