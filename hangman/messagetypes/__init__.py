"""One module for each message that a client may send. They are found at start-up."""
