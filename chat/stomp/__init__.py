"""The server's side of STOMP 1.0, 1.1 and 1.2, with no I/O: bytes in, requests and bytes out."""
