"""What lies on a table, and who may change it."""
