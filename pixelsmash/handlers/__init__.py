"""What each client event does. A socket and a built-in host come through the same ones."""
