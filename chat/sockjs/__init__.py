"""The server's side of the SockJS protocol, with no I/O."""
