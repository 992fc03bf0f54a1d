"""Where words come from: the built-in lists, and a teacher's own file."""
